package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Takes a query's columns and filters. It extends FileScanBuilder because Spark 3.5 gives
 * Catalyst's own predicates to no other class.
 */
final class PixelsScanBuilder extends FileScanBuilder {
  private final ScanSource source;
  private final List<Expression> partitionPredicates = new ArrayList<>();
  private Filter filter = Filter.TRUE;

  PixelsScanBuilder(ScanSource source) {
    super(source.options().session(), emptyIndex(source), source.dataSchema());
    this.source = source;
  }

  /** The superclass wants this class of index, but asks it only for the partition columns. */
  private static InMemoryFileIndex emptyIndex(ScanSource source) {
    PartitionSpec partitioning =
        new PartitionSpec(source.partitionSchema(), Scalas.toSeq(List.of()));
    return new InMemoryFileIndex(
        source.options().session(),
        Scalas.toSeq(List.of()),
        Scalas.toScala(Map.of()),
        Option.empty(),
        NoopCache$.MODULE$,
        Option.apply(partitioning),
        Option.empty());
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

  /** Returns the predicates that Spark must still evaluate. */
  private List<Expression> push(List<Expression> predicates) {
    CatalystFilters translator = new CatalystFilters(column -> !source.isPartitionColumn(column));
    List<Expression> left = new ArrayList<>();
    List<Filter> filters = new ArrayList<>();
    for (Expression predicate : predicates) {
      if (Predicates.isOnPartitions(predicate, source)) {
        partitionPredicates.add(predicate);
      } else {
        translator.translate(predicate).ifPresentOrElse(filters::add, () -> left.add(predicate));
      }
    }
    filter = filter.and(Filter.and(filters));
    return left;
  }

  @Override
  public org.apache.spark.sql.connector.read.Scan build() {
    StructType columns = readDataSchema();
    Scan scan =
        source.options().scanOf(source.dataSchema()).select(columns.fieldNames()).where(filter);
    return new PixelsScan(
        source,
        new FileScanSpec(scan, columns, readPartitionSchema()),
        List.copyOf(partitionPredicates));
  }
}
