package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.read.Scan;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * What a task reads from each file: a scan, its columns in Spark's types, and partition columns to
 * add.
 */
public record FileScanSpec(Scan scan, StructType dataColumns, StructType partitionColumns)
    implements Serializable {
  StructType readSchema() {
    return new StructType(
        Stream.of(dataColumns, partitionColumns)
            .flatMap(part -> Arrays.stream(part.fields()))
            .toArray(StructField[]::new));
  }
}
