package io.pixelsdb.pixels.hive.job;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.vector.Vector;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * The value that MapReduce jobs read and write: nulls, and the objects that {@link
 * io.pixelsdb.pixels.format.schema.Values} lists. A row from a reader is a view that changes with
 * the reader's next row; {@link #values} copies it.
 */
public final class PixelsRow implements Writable {
  private List<@Nullable Object> values;
  private @Nullable SliceReader source;
  private int rowInBatch;

  public PixelsRow() {
    this(Collections.emptyList());
  }

  public PixelsRow(List<? extends @Nullable Object> values) {
    this.values = new ArrayList<>(values);
  }

  public static PixelsRow of(@Nullable Object... values) {
    return new PixelsRow(Arrays.asList(values));
  }

  public int size() {
    return source == null ? values.size() : source.width();
  }

  /** Returns a column's value. A column that the job did not select is null. */
  public @Nullable Object get(int column) {
    if (source == null) {
      return values.get(column);
    }
    Vector vector = source.vector(column);
    return vector == null ? null : vector.get(rowInBatch);
  }

  public List<@Nullable Object> values() {
    return IntStream.range(0, size()).mapToObj(this::get).collect(toList());
  }

  /** The reader whose current batch holds this row, if it came from one. */
  public @Nullable SliceReader source() {
    return source;
  }

  public int rowInBatch() {
    return rowInBatch;
  }

  void view(SliceReader reader, int row) {
    source = reader;
    rowInBatch = row;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    ShuffledValue.writeAll(values(), out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    source = null;
    values = ShuffledValue.readAll(in);
  }

  @Override
  public String toString() {
    return Arrays.deepToString(values().toArray());
  }
}
