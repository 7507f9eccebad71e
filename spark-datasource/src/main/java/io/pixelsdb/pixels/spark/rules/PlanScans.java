package io.pixelsdb.pixels.spark.rules;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.catalog.TableFileIndex;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.Predicates;
import io.pixelsdb.pixels.spark.scan.ScanSource;
import io.pixelsdb.pixels.spark.scan.ScanTable;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;

/**
 * Turns V1 relations of Pixels files into V2 ones. It runs after filters have been moved down to
 * the relations, and just before Spark pushes them into V2 scans.
 */
public final class PlanScans extends Rule<LogicalPlan> {
  private final SparkSession session;

  public PlanScans(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.transformDown(
        Scalas.rule(node -> {
          if (node instanceof org.apache.spark.sql.catalyst.plans.logical.Filter filter) {
            return filter.withNewChildren(
                Scalas.toSeq(
                    List.of(convert(filter.child(), Predicates.conjuncts(filter.condition())))));
          }
          return convert(node, List.of());
        }));
  }

  private LogicalPlan convert(LogicalPlan node, List<Expression> predicates) {
    if (!(node instanceof LogicalRelation relation
        && relation.relation() instanceof HadoopFsRelation files
        && files.fileFormat() instanceof PixelsFileFormat
        && !relation.isStreaming()
        && files.bucketSpec().isEmpty()
        // Any further column is _metadata.
        && relation.output().size() == files.schema().size())) {
      return node;
    }
    String name =
        Scalas.toOptional(relation.catalogTable())
            .map(CatalogTable::qualifiedName)
            .orElseGet(
                () -> SourceOptions.FORMAT_NAME + " " + files.location().rootPaths().mkString(","));
    ScanSource source =
        new ScanSource(
            name,
            files.location(),
            files.dataSchema(),
            new SourceOptions(session, Scalas.toMap(files.options())));
    if (files.location() instanceof TableFileIndex index && !index.partitionSchema().isEmpty()) {
      return scanPartitions(
          relation,
          source,
          index,
          predicates.stream()
              .filter(predicate -> Predicates.isOnPartitions(predicate, source))
              .toList());
    }
    return scan(relation, source);
  }

  /** Partitions in another format are left to Spark's reader of Hive tables. */
  private static LogicalPlan scanPartitions(
      LogicalRelation relation,
      ScanSource source,
      TableFileIndex index,
      List<Expression> predicates) {
    Map<Boolean, List<CatalogTablePartition>> isPixels =
        index.partitions(predicates).stream()
            .collect(
                Collectors.partitioningBy(partition -> PixelsTables.isPixels(partition.storage())));
    LogicalPlan own =
        scan(
            relation,
            new ScanSource(
                source.name(),
                index.of(requireNonNull(isPixels.get(true))),
                source.dataSchema(),
                source.options()));
    List<CatalogTablePartition> foreign = requireNonNull(isPixels.get(false));
    if (foreign.isEmpty()) {
      return own;
    }
    HiveTableRelation others =
        CaseClasses.copy(
            DDLUtils.readHiveTable(index.table()),
            Map.of(
                "prunedPartitions",
                Option.apply(Scalas.toSeq(foreign)),
                "tableStats",
                Option.apply(relation.stats())));
    return new Union(
        Scalas.toSeq(List.of(own, others)), /* byName= */ false, /* allowMissingCol= */ false);
  }

  private static LogicalPlan scan(LogicalRelation relation, ScanSource source) {
    DataSourceV2Relation v2 =
        DataSourceV2Relation.create(
            new ScanTable(source, relation.schema()), Option.empty(), Option.empty());
    return CaseClasses.copy(v2, Map.of("output", relation.output()));
  }
}
