package io.pixelsdb.pixels.cli.output;

import io.pixelsdb.pixels.local.Outcome;
import io.pixelsdb.pixels.local.RowConsumer;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints the result of one statement. Closing it prints what it has held back. */
public interface ResultPrinter extends RowConsumer, AutoCloseable {
  @Override
  void close();

  /** A line such as "3 rows in 0.412 s". */
  static String summary(Outcome outcome) {
    long rows = outcome.rowCount();
    return rows + (rows == 1 ? " row in " : " rows in ") + seconds(outcome.elapsed());
  }

  static String seconds(Duration elapsed) {
    return String.format(Locale.ROOT, "%.3f s", elapsed.toNanos() / 1e9);
  }

  static String cell(@Nullable String value) {
    return value == null ? "NULL" : value;
  }
}
