package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.interop.Sessions;
import org.apache.spark.sql.SparkSession;

/**
 * Without the extension, Spark would store {@code USING pixels} as a placeholder that Hive cannot
 * read. It tells a format nothing about that, so the only sign is who asks for the format.
 */
final class PlaceholderGuard {
  private static final String COMMAND =
      "org.apache.spark.sql.execution.command.CreateDataSourceTable";

  /**
   * The command is this near on the stack when the format is for its own table, and not for its
   * query.
   */
  private static final int MAX_DEPTH = 10;

  private PlaceholderGuard() {}

  static void refuseIfCreatingTable() {
    boolean creating =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .limit(MAX_DEPTH)
                        .anyMatch(frame -> frame.getClassName().startsWith(COMMAND)));
    if (creating && Sessions.hasMetastore(SparkSession.active())) {
      throw new IllegalStateException(
          "This session lacks the Pixels extension, so Hive could not read the table. Start Spark with the Pixels jar and "
              + "spark.sql.extensions=io.pixelsdb.pixels.spark.PixelsExtension");
    }
  }
}
