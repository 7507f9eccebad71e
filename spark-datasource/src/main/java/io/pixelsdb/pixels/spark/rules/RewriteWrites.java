package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.catalog.HiveStatistics;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.catalog.TablePartitions;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.write.PathWrite;
import io.pixelsdb.pixels.spark.write.TableCreation;
import io.pixelsdb.pixels.spark.write.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.command.AlterTableSetLocationCommand;
import org.apache.spark.sql.execution.command.LoadDataCommand;
import org.apache.spark.sql.execution.command.RunnableCommand;
import org.apache.spark.sql.execution.command.TruncateTableCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.hive.execution.CreateHiveTableAsSelectCommand;
import scala.Option;

/** Replaces Spark's commands that write Pixels files with those of the package {@code write}. */
public final class RewriteWrites extends Rule<LogicalPlan> {
  private final SparkSession session;

  public RewriteWrites(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(Scalas.rule(node -> node.resolved() ? rewrite(node) : node));
  }

  private LogicalPlan rewrite(LogicalPlan node) {
    if (node instanceof InsertIntoHadoopFsRelationCommand insert
        && insert.fileFormat() instanceof PixelsFileFormat) {
      return rewriteInsert(insert);
    }
    // Spark's Hive classes may be absent from a session without a metastore.
    return Sessions.hasMetastore(session) ? rewriteTableCommand(node) : node;
  }

  private LogicalPlan rewriteInsert(InsertIntoHadoopFsRelationCommand insert) {
    Optional<CatalogTable> table =
        Scalas.toOptional(insert.catalogTable()).filter(PixelsTables::isPixels);
    if (table.isPresent()) {
      PixelsTables.checkWritable(table.get());
      return WriteCommand.of(
          table.get().qualifiedName(),
          insert.query(),
          insert.mode(),
          () -> new TableWrite(session, table.get()).insert(insert));
    }
    return PathWrite.handles(session, insert)
        ? WriteCommand.of(
            insert.outputPath().toString(),
            insert.query(),
            insert.mode(),
            () -> PathWrite.run(session, insert))
        : insert;
  }

  private LogicalPlan rewriteTableCommand(LogicalPlan node) {
    if (node instanceof CreateHiveTableAsSelectCommand create
        && PixelsTables.isPixels(create.tableDesc())) {
      CatalogTable table =
          TableCreation.define(
              session,
              create.tableDesc(),
              create.query(),
              Scalas.toList(create.outputColumnNames()));
      return WriteCommand.of(
          table.identifier().unquotedString(),
          create.query(),
          create.mode(),
          () -> TableCreation.run(session, table, create.query(), create.mode()));
    } else if (node instanceof LoadDataCommand load
        && PixelsTables.isPixels(session, load.table())) {
      PixelsTables.checkWritable(Sessions.table(session, load.table()));
      return afterVoidingStatistics(load, load.table(), load.partition());
    } else if (node instanceof AlterTableSetLocationCommand move
        && PixelsTables.isPixels(session, move.tableName())) {
      // That check will not see the command once it is replaced.
      new CheckAlterations(session).apply(move);
      return afterVoidingStatistics(move, move.tableName(), move.partitionSpec());
    } else if (node instanceof TruncateTableCommand truncate) {
      CatalogTable table = Sessions.table(session, truncate.tableName());
      if (PixelsTables.isPixels(table) && PixelsTables.ownsItsFiles(table)) {
        PixelsTables.checkReadable(table);
        Map<String, String> values =
            Scalas.toOptional(truncate.partitionSpec())
                .map(new TablePartitions(session, table)::normalize)
                .map(Scalas::toMap)
                .orElse(Map.of());
        return WriteCommand.of(
            table.qualifiedName(),
            new OneRowRelation(),
            SaveMode.Overwrite,
            () -> new TableWrite(session, table).truncate(values));
      }
    }
    return node;
  }

  /**
   * These commands give a table or a partition other files, and leave Hive's statistics in force.
   */
  private LogicalPlan afterVoidingStatistics(
      RunnableCommand command,
      TableIdentifier name,
      Option<scala.collection.immutable.Map<String, String>> partition) {
    CatalogTable table = Sessions.table(session, name);
    return WriteCommand.of(
        table.qualifiedName(),
        new OneRowRelation(),
        SaveMode.Append,
        () -> {
          new HiveStatistics(Map.of())
              .store(
                  session,
                  table,
                  partition.isEmpty()
                      ? List.of()
                      : new TablePartitions(session, table).under(Scalas.toMap(partition.get())));
          command.run(session);
        });
  }
}
