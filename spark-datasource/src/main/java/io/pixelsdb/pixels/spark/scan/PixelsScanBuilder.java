package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.split.TailCache;
import io.pixelsdb.pixels.spark.aggregate.AggregateTranslator;
import io.pixelsdb.pixels.spark.aggregate.PushedAggregation;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Takes a query's columns, filters, aggregates and limit. It extends FileScanBuilder because Spark
 * 3.5 gives Catalyst's own predicates to no other class.
 */
final class PixelsScanBuilder extends FileScanBuilder
    implements SupportsPushDownAggregates, SupportsPushDownLimit {
  private final ScanSource source;
  private final List<Expression> partitionPredicates = new ArrayList<>();
  private final AggregateTranslator aggregates;
  private Scan scan;
  private @Nullable ScanFiles files;
  private @Nullable PushedAggregation aggregation;
  private boolean hasDoubtfulAverage;

  PixelsScanBuilder(ScanSource source, PartitioningAwareFileIndex index) {
    super(source.options().session(), index, source.dataSchema());
    this.source = source;
    this.scan = source.options().scanOf(source.dataSchema());
    this.aggregates =
        new AggregateTranslator(
            source.dataSchema(),
            source.partitionSchema(),
            source.options().sqlConf().ansiEnabled());
  }

  // Seq is another class in Scala 2.12 than in 2.13, so one of these two overrides and one is
  // spare.

  @SuppressWarnings("MissingOverride")
  public scala.collection.immutable.Seq<Expression> pushFilters(
      scala.collection.immutable.Seq<Expression> predicates) {
    return Scalas.toSeq(push(Scalas.toList(predicates)));
  }

  @SuppressWarnings("MissingOverride")
  public scala.collection.Seq<Expression> pushFilters(scala.collection.Seq<Expression> predicates) {
    return Scalas.toSeq(push(Scalas.toList(predicates)));
  }

  @Override
  public boolean supportsNestedSchemaPruning() {
    return true;
  }

  /** Returns the predicates that Spark must still evaluate. */
  private List<Expression> push(List<Expression> predicates) {
    boolean isOn = Settings.FILTER_PUSHDOWN.get(source.options());
    CatalystFilters translator =
        new CatalystFilters(column -> isOn && !source.isPartitionColumn(column));
    List<Expression> left = new ArrayList<>();
    List<Filter> filters = new ArrayList<>();
    for (Expression predicate : predicates) {
      if (Predicates.isOnPartitions(predicate, source)) {
        partitionPredicates.add(predicate);
      } else {
        translator.translate(predicate).ifPresentOrElse(filters::add, () -> left.add(predicate));
      }
    }
    scan = scan.where(Filter.and(filters));
    return left;
  }

  /** Never, but this is the only call that shows averages before Spark splits them. */
  @Override
  public boolean supportCompletePushDown(
      org.apache.spark.sql.connector.expressions.aggregate.Aggregation offered) {
    hasDoubtfulAverage |= !aggregates.canSplitAverages(offered);
    return false;
  }

  @Override
  public boolean pushAggregation(
      org.apache.spark.sql.connector.expressions.aggregate.Aggregation offered) {
    if (!hasDoubtfulAverage && Settings.AGGREGATE_PUSHDOWN.get(source.options())) {
      aggregation = aggregates.translate(offered).filter(this::paysOff).orElse(null);
    }
    return aggregation != null;
  }

  private boolean paysOff(PushedAggregation candidate) {
    Optional<FileStatus> sample = candidate.dependsOnData() ? files().largest() : Optional.empty();
    if (sample.isEmpty()) {
      return true;
    }
    try {
      return TailCache.SHARED.ask(
          new HadoopDataFile(sample.get(), files().hadoopConf()),
          reader -> candidate.paysOff(reader, scan),
          // Results are the same whoever aggregates.
          answer -> true);
    } catch (IOException e) {
      // Its task reports the file, or skips it if the user wants that.
      return false;
    }
  }

  /** Each file stops there; Spark still limits the whole. */
  @Override
  public boolean pushLimit(int limit) {
    if (aggregation == null) {
      scan = scan.first(limit);
    }
    return aggregation == null;
  }

  private ScanFiles files() {
    if (files == null) {
      files = new ScanFiles(source, partitionPredicates);
    }
    return files;
  }

  @Override
  public org.apache.spark.sql.connector.read.Scan build() {
    FileScanSpec spec =
        aggregation == null
            ? new FileScanSpec(
                scan.select(SparkTypes.ofFrame(readDataSchema())),
                readDataSchema(),
                readPartitionSchema())
            : new FileScanSpec(
                scan.select(aggregation.aggregation().columns()),
                source.dataSchema(),
                aggregation.partitionKeys(),
                aggregation);
    return new PixelsScan(source, spec, files());
  }
}
