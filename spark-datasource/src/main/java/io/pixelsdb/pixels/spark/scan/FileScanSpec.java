package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.spark.aggregate.PushedAggregation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What a task reads from each file.
 *
 * @param dataColumns the scan's columns in Spark's types; for an aggregation, all that it may name
 * @param partitionColumns those to add from the file's partition
 * @param aggregation if not null, the task returns its rows in place of the scan's
 */
public record FileScanSpec(
    Scan scan,
    StructType dataColumns,
    StructType partitionColumns,
    @Nullable PushedAggregation aggregation)
    implements Serializable {
  public FileScanSpec(Scan scan, StructType dataColumns, StructType partitionColumns) {
    this(scan, dataColumns, partitionColumns, null);
  }

  StructType readSchema() {
    return aggregation != null
        ? aggregation.schema()
        : new StructType(
            Stream.of(dataColumns, partitionColumns)
                .flatMap(part -> Arrays.stream(part.fields()))
                .toArray(StructField[]::new));
  }

  FileScanSpec where(Filter filter) {
    return filter.equals(Filter.TRUE)
        ? this
        : new FileScanSpec(scan.where(filter), dataColumns, partitionColumns, aggregation);
  }
}
