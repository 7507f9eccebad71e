package io.pixelsdb.pixels.hive.values;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A row on its way from the SerDe to the record writer, still in the form that Hive gave it. */
public final class HiveRow implements Writable {
  @Nullable Object row;
  @Nullable StructObjectInspector inspector;

  public void set(Object row, StructObjectInspector inspector) {
    this.row = row;
    this.inspector = inspector;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    throw wrongFormat();
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    throw wrongFormat();
  }

  private static IOException wrongFormat() {
    return new IOException("PixelsSerDe works only with the input and output formats of Pixels");
  }
}
