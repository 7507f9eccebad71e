package io.pixelsdb.pixels.cli.convert.delimited;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.convert.GivenTypes;
import io.pixelsdb.pixels.cli.convert.Importer;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.output.Amounts;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.output.Progress;
import io.pixelsdb.pixels.cli.text.DelimitedLines;
import io.pixelsdb.pixels.cli.text.TypeGuess;
import io.pixelsdb.pixels.cli.text.ValueParser;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Reads delimited files: once for the types, unless all are given, and once for the rows. */
public final class DelimitedImporter implements Importer {
  @FunctionalInterface
  private interface RowHandler {
    void accept(Row row) throws IOException;
  }

  private final DelimitedLines.Style style;
  private final DelimitedOptions options;
  private final Schema given;
  private final ValueParser values;
  private final Map<SourceFile, Dialect> dialects = new LinkedHashMap<>();
  private List<String> names = List.of();

  public DelimitedImporter(
      DelimitedLines.Style style, DelimitedOptions options, Schema given, ValueParser values) {
    this.style = style;
    this.options = options;
    this.given = given;
    this.values = values;
  }

  @Override
  public Schema findSchema(List<SourceFile> files, PrintWriter err) throws IOException {
    for (SourceFile file : files) {
      addDialect(new Dialect(file, style, options), err);
    }
    GivenTypes types = new GivenTypes(given, names);
    TypeGuess[] guesses = new TypeGuess[names.size()];
    Arrays.setAll(guesses, i -> new TypeGuess(/* ignoresSpelling= */ false));
    int[] unknown = IntStream.range(0, names.size()).filter(i -> types.find(i).isEmpty()).toArray();
    if (unknown.length > 0) {
      try (Progress progress = new Progress(err, "Finding types", SourceFile.totalLength(files))) {
        for (Dialect dialect : dialects.values()) {
          boolean quotesAll =
              dialect.header != null
                  && dialect.header.quoted().cardinality() >= dialect.columnCount;
          forEachRow(
              dialect,
              progress.step(dialect.file.length()),
              row -> guess(dialect, quotesAll, row, unknown, guesses));
        }
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < guesses.length; i++) {
      columns.add(types.find(i).orElse(Column.of(names.get(i), guesses[i].type())));
      GivenTypes.explain(names.get(i), guesses[i], err);
    }
    return Schema.of(columns);
  }

  private void addDialect(Dialect dialect, PrintWriter err) throws IOException {
    String name = dialect.file.name();
    List<String> own = namesOf(dialect);
    if (dialects.isEmpty()) {
      names = own;
    } else if (!own.equals(names)) {
      throw new IOException(name + " has the columns " + own + ", but the first file has " + names);
    }
    if (dialect.title != null) {
      err.printf(
          "Skipping %s above the header of %s, from %s.%n",
          Amounts.count(dialect.skippedLines, "line"),
          name,
          Printable.quote(dialect.title.field(0)));
    }
    dialects.put(dialect.file, dialect);
  }

  private List<String> namesOf(Dialect dialect) throws IOException {
    Row header = dialect.header;
    if (header == null && given.size() > 0) {
      if (dialect.columnCount != given.size() && dialect.columnCount > 0) {
        throw new IOException(
            "%s has %s and no header, but --schema has %d"
                .formatted(
                    dialect.file.name(),
                    Amounts.count(dialect.columnCount, "column"),
                    given.size()));
      }
      return given.columns().stream().map(Column::name).toList();
    } else if (dialect.columnCount == 0) {
      throw new IOException(
          dialect.file.name() + " is empty. For a file without rows, give --schema");
    } else if (header == null) {
      return tpchNames(dialect)
          .orElse(IntStream.rangeClosed(1, dialect.columnCount).mapToObj(i -> "c" + i).toList());
    }
    Set<String> found = new LinkedHashSet<>();
    for (int i = 0; i < dialect.columnCount; i++) {
      String name = header.isQuoted(i) ? header.field(i) : header.field(i).strip();
      if (!found.add(name.isEmpty() ? "c" + (i + 1) : name)) {
        throw new IOException(
            "%s, line %d, column %d: a second column is named %s. Name them with --skip %d --no-header --schema"
                .formatted(
                    dialect.file.name(),
                    header.line(),
                    i + 1,
                    Printable.quote(name),
                    header.line()));
      }
    }
    return List.copyOf(found);
  }

  private static Optional<List<String>> tpchNames(Dialect dialect) {
    String name = dialect.file.name().replaceAll("^.*/|\\.tbl(\\.\\d+)?$", "");
    for (TpchTable<?> table : TpchTable.getTables()) {
      if (table.getTableName().equals(name) && table.getColumns().size() == dialect.columnCount) {
        return Optional.of(table.getColumns().stream().map(TpchColumn::getColumnName).toList());
      }
    }
    return Optional.empty();
  }

  private void guess(
      Dialect dialect, boolean quotesAll, Row row, int[] columns, TypeGuess[] guesses) {
    for (int i : columns) {
      // A program that quotes everything has no other way to write NULL.
      if (!guesses[i].isText() && !isNull(row, i) && !(quotesAll && row.field(i).isEmpty())) {
        guesses[i].add(row.field(i), dialect.hasDecimalComma, row.line());
      }
    }
  }

  @Override
  public void copy(SourceFile file, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException {
    Dialect dialect = requireNonNull(dialects.get(file));
    Type[] types = schema.columns().stream().map(Column::type).toArray(Type[]::new);
    RowEncoder<Row> encoder =
        (row, columns) -> {
          for (int i = 0; i < columns.length; i++) {
            try {
              add(dialect, row, i, types[i], columns[i]);
            } catch (IllegalArgumentException e) {
              throw new IllegalArgumentException(place(dialect, row, i) + e.getMessage(), e);
            }
          }
        };
    forEachRow(dialect, progress, row -> writer.write(row, encoder));
  }

  private void add(Dialect dialect, Row row, int column, Type type, ColumnWriter out) {
    String field = row.field(column);
    if (isNull(row, column) || (field.isEmpty() && type.storage() != Type.Storage.BYTES)) {
      out.addNull();
    } else {
      values.add(field, dialect.hasDecimalComma, type, out);
    }
  }

  private boolean isNull(Row row, int column) {
    String field = row.field(column);
    return (field.isEmpty()
            || field.equals(DelimitedLines.NULL_MARK)
            || field.equals(options.nullText))
        && !row.isQuoted(column);
  }

  private void forEachRow(Dialect dialect, DoubleConsumer progress, RowHandler handler)
      throws IOException {
    long headerLine = dialect.header == null ? 0 : dialect.header.line();
    // Rows wait here until enough others follow to show that they are not among the last.
    Queue<Row> waiting = new ArrayDeque<>();
    int lastRows = options.totalRows == null ? 1 : options.totalRows;
    long count = 0;
    try (RowReader reader = dialect.open()) {
      for (Row row = reader.next(); row != null; row = reader.next()) {
        if (row.line() > headerLine && !row.isEmpty() && ++count > dialect.unitRows) {
          waiting.add(row);
          if (waiting.size() > lastRows) {
            handle(dialect, waiting.remove(), handler);
          }
          progress.accept(reader.progress());
        }
      }
    }
    if (options.totalRows == null && !waiting.isEmpty()) {
      dialect.checkNotTotals(waiting.element());
      handle(dialect, waiting.remove(), handler);
    }
  }

  private void handle(Dialect dialect, Row row, RowHandler handler) throws IOException {
    checkWidth(dialect, row);
    handler.accept(row);
  }

  private void checkWidth(Dialect dialect, Row row) throws IOException {
    int count = dialect.columnCount;
    // Where rows end with a delimiter, one that does not may have lost a field.
    int width =
        dialect.isTerminated && !row.isFilled(row.width() - 1) ? row.width() - 1 : row.width();
    if (width != count) {
      throw new IOException(
          place(dialect, row, Math.min(width, count))
              + "the row has %s between %s, but the %s has %d"
                  .formatted(
                      Amounts.count(width, "field"),
                      Dialect.quote(dialect.delimiter),
                      dialect.header == null
                          ? "first row"
                          : "header in line " + dialect.header.line(),
                      count));
    }
  }

  private String place(Dialect dialect, Row row, int column) {
    long line = row.line();
    for (int i = 0; i < column; i++) {
      line += (row.field(i) + ".").lines().count() - 1;
    }
    return "%s, line %d, column %d%s: "
        .formatted(
            dialect.file.name(),
            line,
            column + 1,
            column < names.size() ? " (" + names.get(column) + ")" : "");
  }
}
