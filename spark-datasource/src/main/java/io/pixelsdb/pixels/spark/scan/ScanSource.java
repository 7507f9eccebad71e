package io.pixelsdb.pixels.spark.scan;

import java.util.Arrays;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.types.StructType;

/** The files that a scan may read, and their columns. */
public record ScanSource(
    String name, FileIndex files, StructType dataSchema, SourceOptions options) {
  public StructType partitionSchema() {
    return files.partitionSchema();
  }

  boolean isPartitionColumn(String column) {
    return Arrays.stream(partitionSchema().fieldNames())
        .anyMatch(name ->
            options.sqlConf().caseSensitiveAnalysis()
                ? name.equals(column)
                : name.equalsIgnoreCase(column));
  }

  public ScanBuilder newScanBuilder() {
    return new PixelsScanBuilder(this, new StubIndex(this));
  }
}
