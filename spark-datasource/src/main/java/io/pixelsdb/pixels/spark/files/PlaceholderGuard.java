package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.lang.StackWalker.StackFrame;
import java.util.List;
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
  /** From the provider's constructor to {@code saveAsTable} there are only Spark's look-ups. */
  private static final int MAX_CALL_DEPTH = 8;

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
  public static void refuseIfSavingTable() {
    List<StackFrame> callers =
        StackWalker.getInstance().walk(frames -> frames.limit(MAX_CALL_DEPTH).toList());
    // A service loader makes every provider, whichever format is wanted.
    if (callers.stream().noneMatch(frame -> frame.getClassName().contains("ServiceLoader"))
        && callers.stream().anyMatch(frame -> frame.getMethodName().startsWith("saveAsTable"))
        && Sessions.hasMetastore(SparkSession.active())
        && !Sessions.hasExtension(SparkSession.active())) {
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
