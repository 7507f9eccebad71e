package io.pixelsdb.pixels.cli.text;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Writes CSV and its relatives. An empty field is NULL, and empty text is in quotes. */
public final class DelimitedLines implements BatchSink {
  /** Also means NULL. A row of only nulls starts with it, since readers pass over empty rows. */
  public static final String NULL_MARK = "\\N";

  /** What a CSV file may have between its fields, the most usual first. */
  public static final String DELIMITERS = ",;\t|";

  /** A member of the family. A TPC-H file has no header, and a delimiter after each field. */
  public enum Style {
    CSV(','),
    TSV('\t'),
    TBL('|');

    public final char delimiter;

    Style(char delimiter) {
      this.delimiter = delimiter;
    }
  }

  private final CsvWriter csv;
  private final @Nullable String[] fields;
  private final boolean hasOneColumn;
  private boolean isHeader;
  private boolean isAllNull;

  public DelimitedLines(Writer out, Schema schema, Style style) {
    this.fields = new String[schema.size() + (style == Style.TBL ? 1 : 0)];
    this.hasOneColumn = schema.size() == 1;
    this.csv =
        CsvWriter.builder()
            .fieldSeparator(style.delimiter)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quoting())
            .build(out);
    if (style != Style.TBL) {
      isHeader = true;
      csv.writeRecord(schema.columns().stream().map(Column::name).toList());
      isHeader = false;
    }
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      isAllNull = true;
      for (int column = 0; column < batch.columnCount(); column++) {
        fields[column] = ValueText.of(batch.vector(column), row);
        isAllNull &= fields[column] == null;
      }
      if (isAllNull) {
        fields[0] = NULL_MARK;
      }
      csv.writeRecord(fields);
    }
  }

  @Override
  public void close() throws IOException {
    csv.flush();
  }

  /** Beyond what CSV demands, quotes what a reader could take for something else. */
  private final class Quoting implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int field) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      if (isHeader && (ValueShape.isTyped(value) || !value.strip().equals(value))) {
        return true;
      }
      return value.isBlank()
          || value.charAt(0) == '\uFEFF'
          || (!isAllNull && value.equals(NULL_MARK))
          || ((isHeader || hasOneColumn)
              && value.chars().anyMatch(c -> DELIMITERS.indexOf(c) >= 0));
    }
  }
}
