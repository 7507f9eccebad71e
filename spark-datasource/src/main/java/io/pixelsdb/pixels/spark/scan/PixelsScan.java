package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A V2 scan. Equal scans are equal objects, which lets Spark reuse exchanges and subqueries. */
final class PixelsScan
    implements Scan, Batch, SupportsReportStatistics, SupportsRuntimeV2Filtering {
  private final ScanSource source;
  private final FileScanSpec spec;
  private final ScanFiles files;
  private final List<Object> identity;
  private final ScanTasks tasks;
  private @Nullable PartitionReaderFactory readers;

  PixelsScan(ScanSource source, FileScanSpec spec, ScanFiles files) {
    this.source = source;
    this.spec = spec;
    this.files = files;
    Set<Expression> canonical =
        files.partitionPredicates().stream()
            .map(predicate -> Predicates.canonical(predicate, source.partitionSchema()))
            .collect(Collectors.toSet());
    this.identity = List.of(source.files(), source.options().asMap(), spec, canonical);
    this.tasks = new ScanTasks(source, spec, files);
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
    return spec.aggregation() == null
        ? ColumnarSupportMode.SUPPORTED
        : ColumnarSupportMode.UNSUPPORTED;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return tasks.inputPartitions();
  }

  @Override
  public synchronized PartitionReaderFactory createReaderFactory() {
    // Spark asks again for each copy of its plan node.
    if (readers == null) {
      readers =
          new PixelsReaderFactory(
              spec,
              ConfBroadcasts.of(source.options().session(), files.hadoopConf()),
              source.options().fileSourceOptions());
    }
    return readers;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return SqlMetrics.declared();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return SqlMetrics.ofDriver(tasks.filesSkipped());
  }

  @Override
  public Statistics estimateStatistics() {
    return tasks.statistics();
  }

  @Override
  public NamedReference[] filterAttributes() {
    // A small scan gains less than it loses by waiting for the keys. And once it has such a filter,
    // Spark no longer recognizes its broadcast as the source of keys for a larger scan.
    boolean filtersRows =
        Settings.FILTER_PUSHDOWN.get(source.options())
            && tasks.statistics().sizeInBytes().orElseThrow()
                > source.options().sqlConf().autoBroadcastJoinThreshold();
    return Arrays.stream(spec.aggregation() == null ? readSchema().fields() : new StructField[0])
        .filter(field ->
            source.isPartitionColumn(field.name())
                || (filtersRows && JoinKeys.canFilter(field.dataType())))
        .map(field -> Expressions.column(QuotingUtils.quoteIdentifier(field.name())))
        .toArray(NamedReference[]::new);
  }

  @Override
  public void filter(Predicate[] predicates) {
    Filter rows = Filter.TRUE;
    double rowsPerSlice = tasks.rowsPerSlice();
    for (JoinKeys keys :
        Arrays.stream(predicates).flatMap(predicate -> JoinKeys.of(predicate).stream()).toList()) {
      if (source.isPartitionColumn(keys.column())) {
        files.retain(keys.column(), keys.values());
      } else {
        rows =
            rows.and(
                keys.toFilter(spec.dataColumns().apply(keys.column()).dataType(), rowsPerSlice));
      }
    }
    tasks.replan(rows);
  }

  @Override
  public String description() {
    Filter filter = spec.scan().filter();
    return "PixelsScan ReadSchema: "
        + readSchema().simpleString()
        + ", PartitionFilters: "
        + files.partitionPredicates().stream().map(Expression::sql).toList()
        + ", PushedFilters: ["
        + (filter.equals(Filter.TRUE) ? "" : filter)
        + "]"
        + (spec.aggregation() == null ? "" : ", " + spec.aggregation());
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
