package io.pixelsdb.pixels.cli.convert.delimited;

import java.util.Objects;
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
    return Stream.of(delimiter, hasHeader, skippedLines, decimalMark, nullText)
        .anyMatch(Objects::nonNull);
  }
}
