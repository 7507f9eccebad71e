package io.pixelsdb.pixels.spark.scan;

import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;

/** Returns one row before those of another reader. */
final class LeadingRowReader implements PartitionReader<InternalRow> {
  private final InternalRow first;
  private final PartitionReader<InternalRow> rest;
  private long position;

  LeadingRowReader(InternalRow first, PartitionReader<InternalRow> rest) {
    this.first = first;
    this.rest = rest;
  }

  @Override
  public boolean next() throws IOException {
    return ++position == 1 || rest.next();
  }

  @Override
  public InternalRow get() {
    return position == 1 ? first : rest.get();
  }

  @Override
  public void close() throws IOException {
    rest.close();
  }
}
