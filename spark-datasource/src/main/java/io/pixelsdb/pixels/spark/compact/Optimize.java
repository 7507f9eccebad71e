package io.pixelsdb.pixels.spark.compact;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.hadoop.Compaction;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.spark.catalog.HiveOnlyTraits;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.catalog.TableFileIndex;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.connector.ExternalCommandRunner;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** Runs an OPTIMIZE statement. Its rows are the lines of the plan. */
record Optimize(SparkSession session, String query, @Nullable String path, boolean isDryRun)
    implements ExternalCommandRunner {
  @Override
  public String[] executeCommand(String statement, CaseInsensitiveStringMap unused) {
    try {
      return run().toArray(String[]::new);
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  private List<String> run() throws IOException {
    LogicalPlan plan = session.sql(query).queryExecution().analyzed();
    List<SortOrder> order = plan instanceof Sort sort ? Scalas.toList(sort.order()) : List.of();
    LogicalPlan rows = order.isEmpty() ? plan : plan.children().head();
    LogicalRelation relation = (LogicalRelation) leafOf(rows, new ArrayList<>());
    HadoopFsRelation files = (HadoopFsRelation) relation.relation();
    SourceOptions settings = new SourceOptions(session, Scalas.toMap(files.options()));
    CompactOptions options = CompactOptions.from(settings);
    Optional<CatalogTable> table = Scalas.toOptional(relation.catalogTable());
    if (table.isPresent()) {
      options = options.withBucketing(bucketing(table.get(), order));
    }
    Configuration conf = settings.newHadoopConf();
    List<Path> directories = new ArrayList<>();
    for (Path directory : directories(files, rows)) {
      if (directory.getFileSystem(conf).exists(directory)) {
        directories.add(directory);
      }
    }
    SparkRunner runner =
        new SparkRunner(session, conf, order, files.dataSchema(), options.targetBytes());
    Compaction compaction =
        Compaction.plan(directories, conf, order.isEmpty() ? options : options.rewritingAll());
    if (!isDryRun) {
      compaction.run(runner);
      table.ifPresentOrElse(
          changed -> session.catalog().refreshTable(changed.identifier().quotedString()),
          () -> session.catalog().refreshByPath(path));
    }
    return compaction.describe();
  }

  /** Collects the predicates on its way down. */
  private static LogicalPlan leafOf(LogicalPlan plan, List<Expression> predicates) {
    if (plan instanceof LogicalRelation || plan instanceof LocalRelation) {
      return plan;
    } else if (plan instanceof Filter filter) {
      predicates.add(filter.condition());
    } else if (!(plan instanceof Project || plan instanceof SubqueryAlias)) {
      throw new IllegalArgumentException(
          "OPTIMIZE takes only WHERE, ORDER BY and DRY RUN, in this order");
    }
    return leafOf(plan.children().head(), predicates);
  }

  private Bucketing bucketing(CatalogTable table, List<SortOrder> order) {
    if (table.bucketSpec().isEmpty()) {
      return Bucketing.NONE;
    } else if (!order.isEmpty()) {
      throw new UnsupportedOperationException(
          "OPTIMIZE cannot sort the bucketed table " + table.qualifiedName());
    }
    return HiveOnlyTraits.hasSortedBuckets(session, table) ? Bucketing.SORTED : Bucketing.UNSORTED;
  }

  private List<Path> directories(HadoopFsRelation files, LogicalPlan rows) {
    // Only the optimizer makes BETWEEN and the like ready to evaluate. It leaves a stream's filters
    // in place.
    LogicalPlan opaque =
        rows.transformUp(
            Scalas.rule(node ->
                node instanceof LogicalRelation
                    ? CaseClasses.copy(node, Map.of("isStreaming", true))
                    : node));
    List<Expression> predicates = new ArrayList<>();
    if (leafOf(session.sessionState().optimizer().execute(opaque), predicates)
        instanceof LocalRelation) {
      return List.of();
    }
    List<String> partitionColumns =
        path == null ? List.of(files.partitionSchema().fieldNames()) : List.of();
    for (Expression predicate : predicates) {
      for (Attribute column : Scalas.<Attribute>toList(predicate.references())) {
        if (partitionColumns.stream().noneMatch(column.name()::equalsIgnoreCase)) {
          throw new IllegalArgumentException(
              "The WHERE of OPTIMIZE takes only a table's partition columns, and '"
                  + column.name()
                  + "' is none");
        }
      }
    }
    if (partitionColumns.isEmpty()) {
      return Scalas.toList(files.location().rootPaths());
    }

    return ((TableFileIndex) files.location())
        .partitions(predicates).stream()
            .filter(partition -> PixelsTables.isPixels(partition.storage()))
            .map(partition -> new Path(partition.location()))
            .toList();
  }
}
