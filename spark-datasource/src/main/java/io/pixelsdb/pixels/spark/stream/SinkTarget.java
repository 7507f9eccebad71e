package io.pixelsdb.pixels.spark.stream;

import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/**
 * Stands for a table until its stream has a checkpoint, and so can get a {@link
 * MicroBatchTableSink}.
 */
record SinkTarget(CatalogTable table) implements SupportsWrite {
  @Override
  public String name() {
    return table.qualifiedName();
  }

  @Override
  @SuppressWarnings("deprecation") // It is abstract in Spark 3.5.
  public StructType schema() {
    return table.schema();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.STREAMING_WRITE);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw needsMicroBatches();
  }

  RuntimeException needsMicroBatches() {
    return new UnsupportedOperationException(
        "Table " + name() + " takes a stream in micro-batches, not with a continuous trigger");
  }
}
