package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The files that a scan may read, and their columns. */
public record ScanSource(
    String name, FileIndex files, StructType dataSchema, SourceOptions options) {
  public StructType partitionSchema() {
    return files.partitionSchema();
  }

  boolean isPartitionColumn(String column) {
    return Arrays.stream(partitionSchema().fieldNames())
        .anyMatch(
            name ->
                options.sqlConf().caseSensitiveAnalysis()
                    ? name.equals(column)
                    : name.equalsIgnoreCase(column));
  }

  /**
   * Spark's base classes want this class of index, but ask it only for partition columns and input
   * files.
   */
  InMemoryFileIndex stubIndex() {
    PartitionSpec partitioning = new PartitionSpec(partitionSchema(), Scalas.toSeq(List.of()));
    return new InMemoryFileIndex(
        options.session(),
        Scalas.toSeq(List.of()),
        Scalas.toScala(Map.of()),
        Option.empty(),
        NoopCache$.MODULE$,
        Option.apply(partitioning),
        Option.empty()) {
      @Override
      public String[] inputFiles() {
        return files.inputFiles();
      }
    };
  }

  public ScanBuilder newScanBuilder() {
    return new PixelsScanBuilder(this);
  }
}
