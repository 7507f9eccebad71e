package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A columnar scan. Equal scans are equal objects, which lets Spark reuse exchanges and subqueries.
 */
final class PixelsScan
    implements Scan, Batch, SupportsReportStatistics, SupportsRuntimeV2Filtering {
  private final ScanSource source;
  private final FileScanSpec spec;
  private final List<Expression> partitionPredicates;
  private final List<Object> identity;
  private final ScanTasks tasks;

  PixelsScan(ScanSource source, FileScanSpec spec, List<Expression> partitionPredicates) {
    this.source = source;
    this.spec = spec;
    this.partitionPredicates = partitionPredicates;
    Set<Expression> canonical =
        partitionPredicates.stream()
            .map(predicate -> Predicates.canonical(predicate, source.partitionSchema()))
            .collect(Collectors.toSet());
    this.identity = List.of(source.files(), source.options().asMap(), spec, canonical);
    this.tasks = new ScanTasks(source, spec, partitionPredicates);
  }

  @Override
  public StructType readSchema() {
    return spec.readSchema();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return tasks.inputPartitions();
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    JavaSparkContext context =
        JavaSparkContext.fromSparkContext(source.options().session().sparkContext());
    return new PixelsReaderFactory(
        spec,
        context.broadcast(new SerializableConfiguration(tasks.hadoopConf())),
        source.options().fileSourceOptions());
  }

  @Override
  public Statistics estimateStatistics() {
    return tasks.statistics();
  }

  @Override
  public NamedReference[] filterAttributes() {
    return Arrays.stream(spec.partitionColumns().fieldNames())
        .map(name -> Expressions.column("`" + name.replace("`", "``") + "`"))
        .toArray(NamedReference[]::new);
  }

  /** Takes the keys of a join, as {@code column IN (values)}. */
  @Override
  public void filter(Predicate[] predicates) {
    for (Predicate predicate : predicates) {
      List<org.apache.spark.sql.connector.expressions.Expression> operands =
          Arrays.asList(predicate.children());
      if (predicate.name().equals("IN")
          && operands.get(0) instanceof NamedReference column
          && operands.stream()
              .skip(1)
              .allMatch(org.apache.spark.sql.connector.expressions.Literal.class::isInstance)) {
        tasks.retain(
            column.fieldNames()[0],
            operands.stream()
                .skip(1)
                .<Object>map(
                    key -> ((org.apache.spark.sql.connector.expressions.Literal<?>) key).value())
                .toList());
      }
    }
  }

  @Override
  public String description() {
    return "PixelsScan ReadSchema: "
        + readSchema().simpleString()
        + ", PartitionFilters: "
        + partitionPredicates.stream().map(Expression::sql).toList()
        + ", PushedFilters: ["
        + (spec.scan().filter().equals(Filter.TRUE) ? "" : spec.scan().filter())
        + "]";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PixelsScan scan && identity.equals(scan.identity);
  }

  @Override
  public int hashCode() {
    return identity.hashCode();
  }
}
