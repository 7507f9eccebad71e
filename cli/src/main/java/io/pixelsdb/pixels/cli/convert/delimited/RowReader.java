package io.pixelsdb.pixels.cli.convert.delimited;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.files.TextFile;
import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.format.internal.work.Resources;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a file into rows and fields, by the rules of RFC 4180. */
final class RowReader implements Closeable {
  /** Quotes that do not pair up. */
  static final class QuotingException extends IOException {
    private static final long serialVersionUID = 1L;

    QuotingException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private final String name;
  private final TextFile text;
  private final Collector collector;
  private final Iterator<Row> rows;

  /** With {@code isPadded}, spaces around fields do not count. */
  RowReader(SourceFile file, int skippedLines, char delimiter, boolean isPadded)
      throws IOException {
    this.name = file.name();
    this.text = new TextFile(file);
    this.collector = new Collector(skippedLines, isPadded);
    this.rows =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(isPadded)
            .build(collector, Resources.closeOnFailure(text, () -> readerAfter(skippedLines)))
            .iterator();
  }

  private Reader readerAfter(int skippedLines) throws IOException {
    BufferedReader reader = text.reader();
    int skipped = 0;
    while (skipped < skippedLines && reader.readLine() != null) {
      skipped++;
    }
    return reader;
  }

  /** Null at the end. */
  @Nullable Row next() throws IOException {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException undecodable
          ? text.notUtf8(collector.line, undecodable)
          : e.getCause();
    } catch (CsvParseException e) {
      String reason = Failures.reason(e.getCause() == null ? e : e.getCause());
      throw new QuotingException(
          "%s, line %d, column %d: %s"
              .formatted(
                  name,
                  collector.line,
                  collector.fields.size() + 1,
                  reason.replaceAll(" \\(record starting at line \\d+\\)", "")),
          e);
    }
  }

  double progress() {
    return text.progress();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private static final class Collector extends CsvCallbackHandler<Row> {
    private final int skippedLines;
    private final boolean isPadded;
    private long line;
    private List<String> fields = new ArrayList<>();
    private BitSet quoted = new BitSet();

    Collector(int skippedLines, boolean isPadded) {
      this.skippedLines = skippedLines;
      this.isPadded = isPadded;
    }

    @Override
    protected void beginRecord(long startingLine) {
      line = skippedLines + startingLine;
      fields = new ArrayList<>(fields.size());
      quoted = new BitSet();
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean isQuoted) {
      String field = new String(buffer, offset, length);
      if (isQuoted) {
        quoted.set(fields.size());
      }
      fields.add(isPadded && !isQuoted ? field.strip() : field);
    }

    @Override
    protected void setEmpty() {}

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return fields.size();
    }

    @Override
    protected Row buildRecord() {
      return new Row(line, fields, quoted);
    }
  }
}
