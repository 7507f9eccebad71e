package io.pixelsdb.pixels.cli.convert.delimited;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user says about a delimited file. The rest is found from its first lines. */
public final class DelimitedOptions {
  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates fields. Default: found among , ; | and tab.")
  @Nullable Character delimiter;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether the first row names the columns. Default: yes, except in .tbl.")
  @Nullable Boolean hasHeader;

  @Option(
      names = "--skip",
      paramLabel = "LINES",
      description = "The lines above the table. Default: those that look like a title.")
  @Nullable Integer skippedLines;

  @Option(
      names = "--unit-rows",
      paramLabel = "ROWS",
      description =
          "The rows below the header to leave out. Default: none, but it stops at what looks like units.")
  @Nullable Integer unitRows;

  @Option(
      names = "--total-rows",
      paramLabel = "ROWS",
      description =
          "The rows at the end to leave out. Default: none, but it stops at what looks like totals.")
  @Nullable Integer totalRows;

  @Option(
      names = "--decimal-mark",
      paramLabel = "CHAR",
      description =
          "A point or a comma. Default: a point, but found if fields end with semicolons.")
  @Nullable Character decimalMark;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "Also means NULL when it is not in quotes, such as NA.")
  @Nullable String nullText;

  public boolean isUsed() {
    return Stream.of(delimiter, hasHeader, skippedLines, unitRows, totalRows, decimalMark, nullText)
        .anyMatch(Objects::nonNull);
  }

  /** What is wrong with them, whatever the file. */
  public Optional<String> problem() {
    if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
      return Optional.of("--decimal-mark must be a point or a comma");
    } else if (delimiter != null && "\"\r\n".indexOf(delimiter) >= 0) {
      return Optional.of("--delimiter cannot be a quote or a line end");
    } else if (Stream.of(skippedLines, unitRows, totalRows)
        .anyMatch(count -> count != null && count < 0)) {
      return Optional.of("--skip, --unit-rows and --total-rows cannot be negative");
    }
    return Optional.empty();
  }
}
