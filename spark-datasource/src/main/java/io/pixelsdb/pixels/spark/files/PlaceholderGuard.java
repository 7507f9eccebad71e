package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import scala.Option;

/**
 * Without the extension, Spark would store {@code USING pixels} as a placeholder that Hive cannot
 * read. It tells a format nothing about that, so the format must see for itself why it is wanted.
 */
public final class PlaceholderGuard {
  private PlaceholderGuard() {}

  /** Looks at the running command. The extension leaves none that has Pixels as its provider. */
  public static void refuseIfCreatingTable() {
    Scalas.toOptional(SparkSession.getActiveSession())
        .map(session -> session.sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY()))
        .map(id -> SQLExecution.getQueryExecution(Long.parseLong(id)))
        .filter(execution -> PixelsTables.isPixelsProvider(provider(execution.logical())))
        .filter(execution -> Sessions.hasMetastore(execution.sparkSession()))
        .ifPresent(execution -> refuse());
  }

  /** To overwrite, {@code saveAsTable} drops the old table before it runs any such command. */
  public static void refuseToSaveTable() {
    if (Sessions.hasMetastore(SparkSession.active())
        && !Sessions.hasExtension(SparkSession.active())) {
      SaveAsTableCalls.take();
      refuse();
    }
  }

  private static Option<String> provider(LogicalPlan command) {
    if (command instanceof CreateDataSourceTableCommand create) {
      return create.table().provider();
    } else if (command instanceof CreateDataSourceTableAsSelectCommand create) {
      return create.table().provider();
    }
    return command instanceof CreateTableLikeCommand like ? like.provider() : Option.empty();
  }

  private static void refuse() {
    throw new IllegalStateException(
        "This session lacks the Pixels extension, so Hive could not read the table. Start Spark with the Pixels jar and "
            + "spark.sql.extensions=io.pixelsdb.pixels.spark.PixelsExtension");
  }
}
