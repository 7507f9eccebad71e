package io.pixelsdb.pixels.cli.convert.delimited;

import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.text.DelimitedLines;
import io.pixelsdb.pixels.cli.text.ValueShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How one file is laid out, by the user's options and else by its first rows. */
final class Dialect {
  final SourceFile file;
  final char delimiter;

  /** Whether a space follows each delimiter. */
  final boolean isPadded;

  /** The lines above the header, or above the first row if there is none. */
  final int skippedLines;

  final @Nullable Row header;
  final int columnCount;

  /** Whether each row ends with a delimiter. */
  final boolean isTerminated;

  final boolean hasDecimalComma;

  /** The first line that was taken for a title. */
  final @Nullable Row title;

  /** The rows below the header that are no data. */
  final int unitRows;

  Dialect(SourceFile file, DelimitedLines.Style style, DelimitedOptions options)
      throws IOException {
    this.file = file;
    int skipped = options.skippedLines == null ? 0 : options.skippedLines;
    boolean hasHeader =
        options.hasHeader == null ? style != DelimitedLines.Style.TBL : options.hasHeader;
    Sample sample = bestSample(skipped, style, options);
    this.delimiter = sample.delimiter();
    int titleRows = hasHeader && options.skippedLines == null ? sample.titleRowCount() : 0;
    this.title = titleRows > 0 ? sample.rows().get(0) : null;
    this.skippedLines = titleRows > 0 ? (int) sample.rows().get(titleRows).line() - 1 : skipped;
    if (titleRows > 0 && !sample.isClearlyHeader(titleRows)) {
      Row first = sample.rows().get(0);
      throw new IOException(
          ("%s, line %d: %s may be a title or the header. Add --skip %d for a title. For the header,"
                  + " add --skip 0, and --delimiter if %s does not divide the columns")
              .formatted(
                  file.name(),
                  first.line(),
                  Printable.quote(first.field(0)),
                  skippedLines,
                  quote(delimiter)));
    }
    this.isPadded = hasHeader && !sample.rows().isEmpty() && isPadded(sample.rows().get(titleRows));
    Sample table = Sample.read(file, skippedLines, delimiter, isPadded);
    List<Row> rows = table.rows();
    if (rows.isEmpty()) {
      failIfMisquoted();
    }

    this.header = hasHeader && !rows.isEmpty() ? rows.get(0) : null;
    if (header != null && options.hasHeader == null) {
      checkNames(header);
    }
    if (header != null
        && options.unitRows == null
        && rows.size() > 2
        && Annotations.hasUnits(table)) {
      throw new IOException(
          "%s, line %d: the row looks like units, not data. Leave it out with --unit-rows 1, or keep it with --unit-rows 0"
              .formatted(file.name(), rows.get(1).line()));
    }
    this.unitRows = options.unitRows == null ? 0 : options.unitRows;
    List<Row> data = rows.stream().skip((header == null ? 0L : 1L) + unitRows).toList();
    int width = rows.isEmpty() ? 0 : rows.get(0).width();
    if (endsWithDelimiter(rows, width) && (header != null || style == DelimitedLines.Style.TBL)) {
      this.columnCount = width - 1;
      this.isTerminated = true;
    } else {
      this.columnCount = width;
      this.isTerminated =
          endsWithDelimiter(data, width + 1)
              && data.stream().noneMatch(row -> row.width() == width);
    }
    this.hasDecimalComma = findsDecimalComma(options.decimalMark);
  }

  RowReader open() throws IOException {
    return new RowReader(file, skippedLines, delimiter, isPadded);
  }

  /** Stops at a last row that would count all the others a second time. */
  void checkNotTotals(Row last) throws IOException {
    if (Annotations.hasSummaryLabel(last)) {
      List<Row> rows = Sample.read(file, skippedLines, delimiter, isPadded).rows();
      if (Annotations.isTotals(
          last, rows.stream().skip((header == null ? 0L : 1L) + unitRows).toList())) {
        throw new IOException(
            "%s, line %d: the last row looks like totals, not data. Leave it out with --total-rows 1, or keep it with --total-rows 0"
                .formatted(file.name(), last.line()));
      }
    }
  }

  private void failIfMisquoted() throws IOException {
    try (RowReader reader = open()) {
      while (reader.next() != null) {
        // The sample ended at an error or at the end of the file.
      }
    }
  }

  private Sample bestSample(int skipped, DelimitedLines.Style style, DelimitedOptions options)
      throws IOException {
    if (options.delimiter != null || style != DelimitedLines.Style.CSV) {
      return Sample.read(
          file, skipped, options.delimiter != null ? options.delimiter : style.delimiter, false);
    }
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < DelimitedLines.DELIMITERS.length(); i++) {
      samples.add(Sample.read(file, skipped, DelimitedLines.DELIMITERS.charAt(i), false));
    }
    samples.sort(Comparator.comparingInt(Sample::score).reversed());
    if (samples.get(0).score() > 0 && samples.get(0).score() == samples.get(1).score()) {
      throw new IOException(
          "%s could be divided by %s or by %s. Say which with --delimiter"
              .formatted(
                  file.name(),
                  quote(samples.get(0).delimiter()),
                  quote(samples.get(1).delimiter())));
    }
    return samples.get(0);
  }

  private static boolean isPadded(Row header) {
    return header.width() > 1
        && IntStream.range(1, header.width())
            .allMatch(i -> !header.isQuoted(i) && header.field(i).startsWith(" "));
  }

  /** Taking a row of values for the header would lose it. */
  private void checkNames(Row header) throws IOException {
    for (int i = 0; i < header.width(); i++) {
      if (!header.isQuoted(i) && ValueShape.isTyped(header.field(i).strip())) {
        throw new IOException(
            "%s, line %d, column %d: %s looks like a value, not a name. Say which with --header or --no-header%s"
                .formatted(
                    file.name(),
                    header.line(),
                    i + 1,
                    Printable.quote(header.field(i)),
                    title == null ? "" : ", and with --skip how many lines are above the table"));
      }
    }
  }

  private static boolean endsWithDelimiter(List<Row> rows, int width) {
    List<Row> matching = rows.stream().filter(row -> row.width() == width).toList();
    return width > 1
        && !matching.isEmpty()
        && matching.stream().noneMatch(row -> row.isFilled(width - 1) || row.isQuoted(width - 1));
  }

  private boolean findsDecimalComma(@Nullable Character given) throws IOException {
    if (given != null || delimiter != ';') {
      return given != null && given == ',';
    }
    try (RowReader reader = open()) {
      return DecimalMark.isComma(file.name(), reader, header == null ? 0 : header.line());
    }
  }

  static String quote(char delimiter) {
    return Printable.quote(String.valueOf(delimiter));
  }
}
