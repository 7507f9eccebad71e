package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.spark.catalog.HiveOnlyTraits;
import io.pixelsdb.pixels.spark.catalog.HiveOnlyTraits.Part;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.AlterTableCommand;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.execution.command.AlterTableAddColumnsCommand;
import org.apache.spark.sql.execution.command.AlterTableSerDePropertiesCommand;
import org.apache.spark.sql.execution.command.AlterTableSetLocationCommand;
import org.apache.spark.sql.execution.command.AlterTableSetPropertiesCommand;
import org.apache.spark.sql.execution.command.RunnableCommand;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Refuses a change that gives a Pixels table what CREATE TABLE would have refused, or that would
 * erase a part of its definition.
 */
public final class CheckAlterations extends AbstractFunction1<LogicalPlan, BoxedUnit> {
  private static final String ANALYZES_PARTITIONS =
      "spark.sql.statistics.updatePartitionStatsInAnalyzeTable.enabled";

  private final SparkSession session;

  public CheckAlterations(SparkSession session) {
    this.session = session;
  }

  @Override
  public BoxedUnit apply(LogicalPlan plan) {
    if (plan instanceof AlterTableAddColumnsCommand add
        && PixelsTables.isPixels(session, add.table())) {
      List<StructField> columns = Scalas.toList(add.colsToAdd());
      PixelsTables.checkDataColumns(DataTypes.createStructType(columns));
    } else if (plan instanceof AlterTableSetPropertiesCommand set
        && PixelsTables.isPixels(session, set.tableName())) {
      Settings.validate(Scalas.toMap(set.properties())::get);
    } else if (plan instanceof AlterTableSerDePropertiesCommand set
        && set.serdeProperties().isDefined()
        && PixelsTables.isPixels(session, set.tableName())) {
      Settings.validate(Scalas.toMap(set.serdeProperties().get())::get);
    }
    if (plan instanceof AlterTableCommand alter
        && alter.table() instanceof ResolvedTable resolved
        && resolved.table() instanceof V1Table table) {
      checkKept(table.v1Table().identifier(), Part.TABLE);
    } else {
      storedPart(plan).ifPresent(part -> checkKept((TableIdentifier) plan.productElement(0), part));
    }
    return BoxedUnit.UNIT;
  }

  /** By name, since releases differ in their commands. Each has its table as its first field. */
  private Optional<Part> storedPart(LogicalPlan command) {
    if (command instanceof AlterTableSetLocationCommand set) {
      return Optional.of(set.partitionSpec().isDefined() ? Part.PARTITIONS : Part.TABLE);
    } else if (command instanceof AlterTableSerDePropertiesCommand set) {
      return Optional.of(set.partSpec().isDefined() ? Part.PARTITIONS : Part.TABLE);
    } else if (!(command instanceof RunnableCommand)) {
      return Optional.empty();
    }
    return switch (command.nodeName()) {
      case "AlterTableAddColumnsCommand",
          "AlterTableChangeColumnCommand",
          "AlterTableChangeColumnCommentsCommand" ->
          Optional.of(Part.COLUMNS);
      case "AlterTableRenameCommand",
          "AlterTableSetPropertiesCommand",
          "AlterTableUnsetPropertiesCommand" ->
          Optional.of(Part.TABLE);
      case "AlterTableRenamePartitionCommand", "AnalyzePartitionCommand" ->
          Optional.of(Part.PARTITIONS);
      case "AnalyzeTableCommand" ->
          Boolean.parseBoolean(
                  session.sessionState().conf().getConfString(ANALYZES_PARTITIONS, "false"))
              ? Optional.of(Part.PARTITIONS)
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private void checkKept(TableIdentifier name, Part part) {
    if (PixelsTables.isPixels(session, name)) {
      HiveOnlyTraits.checkKept(session, Sessions.table(session, name), part);
    }
  }
}
