package io.pixelsdb.pixels.extras.azure;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** All that a task needs but the key. A job's settings would mix those of all its tables. */
final class Slice implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A size for engines that group splits by it. The true one is unknown. */
  static final long NOMINAL_BYTES = 256 << 20;

  final TableOptions options;
  final List<KeyRange> partitionKeys;

  /** OData, or empty. */
  final String rowKeyFilter;

  /** In any case; null for all. */
  final @Nullable List<String> columns;

  Slice(
      TableOptions options,
      List<KeyRange> partitionKeys,
      String rowKeyFilter,
      @Nullable List<String> columns) {
    this.options = options;
    this.partitionKeys = new ArrayList<>(partitionKeys);
    this.rowKeyFilter = rowKeyFilter;
    this.columns = columns == null ? null : new ArrayList<>(columns);
  }

  void write(DataOutput out) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(this);
    }
    WritableUtils.writeCompressedByteArray(out, bytes.toByteArray());
  }

  static Slice read(DataInput in) throws IOException {
    byte[] bytes = WritableUtils.readCompressedByteArray(in);
    try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (Slice) objects.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
