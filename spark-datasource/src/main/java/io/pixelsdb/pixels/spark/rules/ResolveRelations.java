package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.catalog.TableFileIndex;
import io.pixelsdb.pixels.spark.files.PathTable;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.ScanSource;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation$;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Turns Pixels tables and paths into V1 file relations. This must happen during resolution: after
 * it, Spark has already planned inserts into Hive tables through their SerDe.
 */
public final class ResolveRelations extends Rule<LogicalPlan> {
  private final SparkSession session;

  public ResolveRelations(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Scalas.rule(node -> {
          // The target of an insert is not among its children.
          if (node instanceof InsertIntoStatement insert
              && insert.table() instanceof HiveTableRelation) {
            LogicalPlan target = convert(insert.table());
            return target instanceof LogicalRelation
                ? CaseClasses.copy(insert, Map.of("table", target))
                : insert;
          }
          return convert(node);
        }));
  }

  private LogicalPlan convert(LogicalPlan node) {
    if (node instanceof HiveTableRelation hive && PixelsTables.isPixels(hive.tableMeta())) {
      CatalogTable table = hive.tableMeta();
      PixelsTables.checkReadable(table);
      Map<String, String> options = PixelsTables.options(session, table);
      // Hive's rule. It also lets a statement overwrite some partitions while it reads others.
      options.put("partitionOverwriteMode", "dynamic");
      HadoopFsRelation files =
          relation(new TableFileIndex(session, table), table.dataSchema(), options);
      return withOutputOf(hive, LogicalRelation$.MODULE$.apply(files, table));
    } else if (node instanceof DataSourceV2Relation v2 && v2.table() instanceof PathTable paths) {
      // Only a V1 relation has the column _metadata.
      ScanSource source = paths.source();
      return withOutputOf(
          v2,
          LogicalRelation$.MODULE$.apply(
              relation(source.files(), source.dataSchema(), source.options().asMap()),
              /* isStreaming= */ false));
    }
    return node;
  }

  private HadoopFsRelation relation(
      FileIndex files, StructType dataSchema, Map<String, String> options) {
    return new HadoopFsRelation(
        files,
        files.partitionSchema(),
        dataSchema,
        Option.empty(),
        new PixelsFileFormat(),
        Scalas.toScala(options),
        session);
  }

  /** Other nodes may refer to the original's attributes already. */
  private static LogicalPlan withOutputOf(LogicalPlan original, LogicalRelation relation) {
    LogicalRelation replacement = CaseClasses.copy(relation, Map.of("output", original.output()));
    replacement.copyTagsFrom(original);
    return replacement;
  }
}
