package io.pixelsdb.pixels.cli.convert.delimited;

import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.text.DelimitedLines;
import io.pixelsdb.pixels.cli.text.ValueParser;
import io.pixelsdb.pixels.cli.text.ValueShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How one file is laid out, by the user's options and else by its first rows. */
final class Dialect {
  private static final Pattern MARKED_NUMBER = Pattern.compile("-?\\d+[.,]\\d+");
  private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");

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

  Dialect(SourceFile file, DelimitedLines.Style style, DelimitedOptions options)
      throws IOException {
    this.file = file;
    int skipped = options.skippedLines == null ? 0 : Math.max(0, options.skippedLines);
    boolean hasHeader =
        options.hasHeader == null ? style != DelimitedLines.Style.TBL : options.hasHeader;
    Sample sample = bestSample(skipped, style, options);
    this.delimiter = sample.delimiter();
    int titleRows = hasHeader && options.skippedLines == null ? sample.titleRowCount() : 0;
    this.title = titleRows > 0 ? sample.rows().get(0) : null;
    this.skippedLines = titleRows > 0 ? (int) sample.rows().get(titleRows).line() - 1 : skipped;
    this.isPadded = hasHeader && !sample.rows().isEmpty() && isPadded(sample.rows().get(titleRows));
    List<Row> rows = Sample.read(file, skippedLines, delimiter, isPadded).rows();
    if (rows.isEmpty()) {
      failIfMisquoted();
    }

    this.header = hasHeader && !rows.isEmpty() ? rows.get(0) : null;
    if (header != null && options.hasHeader == null) {
      checkNames(header);
    }
    List<Row> data = rows.subList(header == null ? 0 : 1, rows.size());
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
    this.hasDecimalComma = findsDecimalComma(data, options.decimalMark);
  }

  RowReader open() throws IOException {
    return new RowReader(file, skippedLines, delimiter, isPadded);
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
    samples.sort(Comparator.comparing(Sample::score).reversed());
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

  /** Semicolons come from countries with a decimal comma, but not only from those. */
  private boolean findsDecimalComma(List<Row> rows, @Nullable Character given) throws IOException {
    if (given != null && given != '.' && given != ',') {
      throw new IllegalArgumentException("--decimal-mark must be a point or a comma");
    } else if (given != null || delimiter != ';') {
      return given != null && given == ',';
    }
    boolean hasPoint = false;
    String doubt = null;
    for (Row row : rows) {
      for (int i = 0; i < row.width(); i++) {
        String field = row.field(i);
        if (THOUSANDS.matcher(field).matches()) {
          doubt =
              doubt != null
                  ? doubt
                  : "line %d, column %d: in '%s'".formatted(row.line(), i + 1, field);
        } else if (MARKED_NUMBER.matcher(field).matches()) {
          if (field.contains(",")) {
            return true;
          }
          hasPoint = true;
        }
      }
    }
    if (doubt != null && !hasPoint) {
      throw new IOException(
          file.name()
              + ", "
              + doubt
              + " the mark may group thousands. Say which mark starts a fraction with --decimal-mark");
    }
    // Without any evidence, a later 1.234 must not pass for a fraction.
    return !hasPoint;
  }

  static String quote(char delimiter) {
    return Printable.quote(String.valueOf(delimiter));
  }
}
