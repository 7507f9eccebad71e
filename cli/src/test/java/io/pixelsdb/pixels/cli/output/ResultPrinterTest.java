package io.pixelsdb.pixels.cli.output;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultPrinterTest {
  private final StringWriter text = new StringWriter();
  private final PrintWriter out = new PrintWriter(text);

  @Test
  void pipeGetsBareRows() {
    try (ResultPrinter printer = new TabSeparatedPrinter(out)) {
      printer.columns(List.of("a", "b"));
      printer.row(asList("x\\y", null));
      printer.row(List.of("", "1"));
    }

    assertThat(text).hasToString("x\\y\tNULL\n\t1\n");
  }

  @Test
  void tableAlignsByDisplayWidthAndEscapesControlCharacters() {
    try (ResultPrinter printer = new TablePrinter(out)) {
      printer.columns(List.of("name", "n"));
      printer.row(List.of("漢字", "1.50"));
      printer.row(List.of("a\n\033", "-10.00"));
      printer.row(asList(null, null));
    }

    assertThat(text)
        .hasToString(
            """
            name    |      n
            --------+-------
            漢字    |   1.50
            a\\n\\x1b | -10.00
            NULL    |   NULL
            """);
  }

  @Test
  void tableUnfoldsALoneValue() {
    try (ResultPrinter printer = new TablePrinter(out)) {
      printer.columns(List.of("plan"));
      printer.row(List.of("a\n+- b"));
    }

    assertThat(text).hasToString("plan\n----\na\n+- b\n");
  }

  @Test
  void tableDoesNotHoldBackALongResult() {
    ResultPrinter printer = new TablePrinter(out);
    printer.columns(List.of("n"));
    for (int i = 0; i <= TablePrinter.ROWS_PER_TABLE; i++) {
      printer.row(List.of("1"));
    }

    assertThat(text.toString()).hasLineCount(2 + TablePrinter.ROWS_PER_TABLE);
  }

  @Test
  void statementWithoutResultPrintsNothing() {
    new TablePrinter(out).close();

    assertThat(text.toString()).isEmpty();
  }

  @Test
  void summaryGivesRowsAndSeconds() {
    Duration elapsed = Duration.ofMillis(412);

    assertThat(ResultPrinter.summary(new Outcome(3, elapsed))).isEqualTo("3 rows in 0.412 s");
    assertThat(ResultPrinter.summary(new Outcome(1, elapsed))).isEqualTo("1 row in 0.412 s");
  }
}
