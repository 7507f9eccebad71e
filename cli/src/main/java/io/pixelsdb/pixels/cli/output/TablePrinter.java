package io.pixelsdb.pixels.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows for people, as an aligned table. A long result becomes several tables, so that memory
 * stays bounded.
 */
public final class TablePrinter implements ResultPrinter {
  static final int ROWS_PER_TABLE = 1000;
  private static final int CHARACTERS_PER_TABLE = 16 << 20;

  private static final Pattern NUMBER = Pattern.compile("NULL|-?\\d+(\\.\\d+)?(E-?\\d+)?");

  private final PrintWriter out;
  private final List<List<String>> rows = new ArrayList<>();
  private List<String> header = List.of();
  private long characters;

  public TablePrinter(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void columns(List<String> names) {
    header = names.stream().map(Printable::of).toList();
  }

  @Override
  public void row(List<@Nullable String> values) {
    if (rows.size() >= ROWS_PER_TABLE || characters >= CHARACTERS_PER_TABLE) {
      printTable();
    }
    characters += values.stream().mapToLong(value -> value == null ? 0 : value.length()).sum();
    if (values.size() == 1 && values.get(0) != null && values.get(0).contains("\n")) {
      // Plans and table definitions come as one value of many lines.
      values.get(0).lines().forEach(line -> rows.add(List.of(Printable.of(line))));
    } else {
      rows.add(values.stream().map(ResultPrinter::cell).map(Printable::of).toList());
    }
  }

  @Override
  public void close() {
    if (!header.isEmpty()) {
      printTable();
    }
    out.flush();
  }

  private void printTable() {
    int[] widths = header.stream().mapToInt(TablePrinter::width).toArray();
    boolean[] holdsText = new boolean[widths.length];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
        holdsText[i] |= !NUMBER.matcher(row.get(i)).matches();
      }
    }
    printLine(header, widths, holdsText);
    out.println(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-")));
    rows.forEach(row -> printLine(row, widths, holdsText));
    rows.clear();
    characters = 0;
  }

  private void printLine(List<String> cells, int[] widths, boolean[] holdsText) {
    StringJoiner line = new StringJoiner(" | ");
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(widths[i] - width(cell));
      line.add(holdsText[i] ? cell + padding : padding + cell);
    }
    out.println(line.toString().stripTrailing());
  }

  private static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
