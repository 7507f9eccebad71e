package io.pixelsdb.pixels.cli.convert.delimited;

import io.pixelsdb.pixels.cli.files.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file's first rows, as the parser splits them at one delimiter. */
record Sample(char delimiter, List<Row> rows) {
  static final int MAX_ROWS = 200;

  /** Long rows end a sample sooner, once it has enough of them to tell a title from a header. */
  private static final int MAX_CHARACTERS = 16 << 20;

  private static final int MIN_ROWS = 3;

  /** A comment, or the line in which Excel names the delimiter. */
  private static final Pattern REMARK = Pattern.compile("(?s)# .*|sep=.?");

  static Sample read(SourceFile file, int skippedLines, char delimiter, boolean isPadded)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    long characters = 0;
    try (RowReader reader = new RowReader(file, skippedLines, delimiter, isPadded)) {
      for (Row row = reader.next(); row != null && rows.size() < MAX_ROWS; row = reader.next()) {
        if (!row.isEmpty()) {
          rows.add(row);
          characters += row.fields().stream().mapToLong(String::length).sum();
        }
        if (characters > MAX_CHARACTERS && rows.size() >= MIN_ROWS) {
          break;
        }
      }
    } catch (RowReader.QuotingException e) {
      // Either this is the wrong delimiter, or reading all of the file reports it.
      return new Sample(delimiter, rows);
    }
    return new Sample(delimiter, rows);
  }

  /** The most frequent number of fields; among equals, the first above 1. */
  int width() {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    rows.forEach(row -> counts.merge(row.width(), 2, Integer::sum));
    counts.computeIfPresent(1, (width, count) -> count - 1);
    return counts.isEmpty()
        ? 1
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  List<Row> rowsOfUsualWidth() {
    int width = width();
    return rows.stream().filter(row -> row.width() == width).toList();
  }

  /** How much it looks like a table of several columns. */
  int score() {
    return width() == 1 ? 0 : rowsOfUsualWidth().size();
  }

  /**
   * How many rows are a title or the like. Those start at the left, and fill no more than half of
   * the columns or end with an empty line.
   */
  int titleRowCount() {
    long full = rowsOfUsualWidth().stream().mapToLong(Row::filledCount).max().orElse(0);
    int count = 0;
    for (int i = 0; i + 1 < rows.size(); i++) {
      Row row = rows.get(i);
      if (!row.isFilled(0) || row.filledCount() >= full) {
        break;
      } else if (2 * row.filledCount() <= full || row.hasGapBefore(rows.get(i + 1))) {
        count = i + 1;
      }
    }
    return count;
  }

  /** Whether the rows above this one cannot just as well be the header and the first data. */
  boolean isClearlyHeader(int index) {
    Row header = rows.get(index);
    return rows.get(index - 1).hasGapBefore(header)
        || rows.subList(0, index).stream().allMatch(row -> REMARK.matcher(row.field(0)).matches())
        || IntStream.range(0, header.width())
            .anyMatch(i ->
                header.isFilled(i)
                    && !header.isPlaceholder(i)
                    && Character.isLetter(header.field(i).strip().codePointAt(0))
                    && !header.isTyped(i)
                    && isTypedBelow(index, i));
  }

  /** Whether a column has values below a row, and all are numbers, dates or the like. */
  boolean isTypedBelow(int index, int column) {
    List<Row> filled =
        rows.stream()
            .skip(index + 1L)
            .filter(row -> row.isFilled(column) && !row.isPlaceholder(column))
            .toList();
    return !filled.isEmpty() && filled.stream().allMatch(row -> row.isTyped(column));
  }
}
