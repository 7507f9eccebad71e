package io.pixelsdb.pixels.spark.aggregate;

import io.pixelsdb.pixels.format.internal.aggregate.Aggregate;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregation;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.read.ScanPlan;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * An aggregation that the scan computes in part. Its rows have the group's columns, then the
 * results.
 *
 * @param dataKeys those of the group's columns that are in files; the others are partition columns
 */
public record PushedAggregation(
    List<StructField> groupFields, List<String> dataKeys, List<Result> results)
    implements Serializable {
  /** With more groups than this, Spark's own hash aggregation does as well. */
  private static final long MAX_GROUPS = 20_000;

  /** Fewer rows to a partial sum than this, and handing over partial sums saves nothing. */
  private static final long MIN_ROWS_PER_SUM = 16;

  /** One aggregate; {@code input} is what a sum of exact numbers adds up, over the data columns. */
  record Result(String name, DataType type, Aggregate aggregate, @Nullable Expression input)
      implements Serializable {}

  public Aggregation aggregation() {
    return Aggregation.of(dataKeys, results.stream().map(Result::aggregate).toList());
  }

  public StructType schema() {
    return new StructType(
        Stream.concat(
                groupFields.stream(),
                results.stream()
                    .map(result -> DataTypes.createStructField(result.name(), result.type(), true)))
            .toArray(StructField[]::new));
  }

  public StructType partitionKeys() {
    return new StructType(
        groupFields.stream()
            .filter(field -> !dataKeys.contains(field.name()))
            .toArray(StructField[]::new));
  }

  /** Whether a sample file is needed to tell if it {@link #paysOff}. */
  public boolean dependsOnData() {
    return !dataKeys.isEmpty() || results.stream().anyMatch(PushedAggregation::isNarrowSum);
  }

  /** Judges by one file whether the scan would return far fewer rows than it reads. */
  public boolean paysOff(PixelsReader sample, Scan scan) throws IOException {
    ScanPlan plan = new ScanPlan(sample.metadata(), scan.select(aggregation().columns()));
    double groups = 1;
    for (String key : dataKeys) {
      groups *= (double) sample.cardinality(plan, key).orElse(Long.MAX_VALUE);
    }
    for (Result result : results.stream().filter(PushedAggregation::isNarrowSum).toList()) {
      Statistics values =
          plan.statistics(result.aggregate().term().columns().findFirst().orElseThrow());
      long limit = Terms.largest(result.type()) / MIN_ROWS_PER_SUM;
      if (Stream.of(values.minimum(), values.maximum())
          .anyMatch(bound -> bound instanceof Long value && Math.abs(value) > limit)) {
        return false;
      }
    }
    return groups <= MAX_GROUPS;
  }

  /** A sum of a decimal column that may often reach the column's own precision. */
  private static boolean isNarrowSum(Result result) {
    return result.input() instanceof BoundReference
        && result.type() instanceof DecimalType decimal
        && decimal.precision() < 12;
  }

  /**
   * The result of no rows, which a query without GROUP BY needs even from a task that reads none.
   */
  public Optional<InternalRow> neutralRow() {
    return groupFields.isEmpty()
        ? Optional.of(
            new GenericInternalRow(
                results.stream().map(result -> result.aggregate().neutral()).toArray()))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "PushedAggregates: "
        + results.stream().map(Result::name).toList()
        + ", PushedGroupBy: "
        + groupFields.stream().map(StructField::name).toList();
  }
}
