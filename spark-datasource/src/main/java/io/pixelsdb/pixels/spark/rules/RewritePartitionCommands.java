package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.catalog.HiveOnlyTraits;
import io.pixelsdb.pixels.spark.catalog.HiveOnlyTraits.Part;
import io.pixelsdb.pixels.spark.catalog.PartitionCommands;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.command.AlterTableAddPartitionCommand;
import org.apache.spark.sql.execution.command.RepairTableCommand;

/**
 * Takes ADD PARTITION and MSCK over where Spark's commands would not do. With the client of Hive 4
 * they fail if a partition column has capitals, and give a partition no buckets. And MSCK stores
 * Spark's description of the table.
 */
public final class RewritePartitionCommands extends Rule<LogicalPlan> {
  private final SparkSession session;

  public RewritePartitionCommands(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof AlterTableAddPartitionCommand add) {
      return takenOver(add.tableName())
          .map(table ->
              command(
                  table,
                  () ->
                      new PartitionCommands(session, table)
                          .add(Scalas.toList(add.partitionSpecsAndLocs()), add.ifNotExists())))
          .orElse(plan);
    } else if (plan instanceof RepairTableCommand repair) {
      return takenOver(repair.tableName())
          .map(table ->
              command(
                  table,
                  () ->
                      new PartitionCommands(session, table)
                          .repair(repair.enableAddPartitions(), repair.enableDropPartitions())))
          .orElse(plan);
    }
    return plan;
  }

  private Optional<CatalogTable> takenOver(TableIdentifier name) {
    return PixelsTables.isPixels(session, name)
        ? Optional.of(Sessions.table(session, name))
            .filter(table -> table.partitionColumnNames().nonEmpty())
            .filter(table ->
                hasCapitals(table)
                    || table.bucketSpec().isDefined()
                    || !HiveOnlyTraits.lostWith(session, table, Part.TABLE).isEmpty())
        : Optional.empty();
  }

  private static boolean hasCapitals(CatalogTable table) {
    return table.partitionColumnNames().exists(name -> !name.equals(name.toLowerCase(Locale.ROOT)));
  }

  private static LogicalPlan command(CatalogTable table, WriteCommand.Action action) {
    return WriteCommand.of(table.qualifiedName(), new OneRowRelation(), SaveMode.Append, action);
  }
}
