package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.pixelsdb.pixels.extras.common.Excerpt;
import java.io.IOException;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Turns lines into rows. It checks the syntax of a whole line, but converts only some columns. */
final class LineReader {
  private final StructReader row;

  LineReader(StructObjectInspector columns, IntPredicate isNeeded, Scalars scalars) {
    row = new StructReader(columns, isNeeded, scalars);
  }

  /** The message of a failure names the field and the cause. */
  Object read(byte[] bytes, int length) throws IOException {
    Line line = new Line(bytes, length);
    JsonParser parser = line.parser;
    try {
      JsonToken first = parser.nextToken();
      if (first == null) {
        throw new IOException(
            "It is blank; the input format "
                + JsonLinesInputFormat.class.getName()
                + " skips blank lines");
      } else if (first != JsonToken.START_OBJECT) {
        throw new IOException("It is not a JSON object; each line must hold one");
      }
      Object values = row.read(line);
      if (parser.nextToken() != null) {
        throw new IOException("More follows its object; each line must hold one");
      }
      return values;
    } catch (MisfitException e) {
      throw new IOException(
          "Field '" + FieldPath.of(parser.getParsingContext()) + "': " + e.getMessage(), e);
    } catch (JsonProcessingException e) {
      throw new IOException(describe(e, parser, bytes, length), e);
    } finally {
      parser.close();
    }
  }

  private static String describe(
      JsonProcessingException failure, JsonParser parser, byte[] bytes, int length) {
    for (int i = 0; i < Math.min(length, 4); i++) {
      if (bytes[i] == 0) {
        return "It looks like UTF-16 or UTF-32; save the file as UTF-8";
      }
    }
    String field = FieldPath.of(parser.getParsingContext());
    String cause =
        failure instanceof JsonEOFException || failure.getOriginalMessage().contains("end-of-input")
            ? "the line ends inside its object; each line must hold a whole one"
            // Jackson's advice on its own settings and sources is of no use here.
            : failure
                .getOriginalMessage()
                .replaceFirst("(?s)(: enable `| \\(for \\w+ start).*", "");
    return "Malformed JSON"
        + (field.isEmpty() ? "" : " at or after field '" + field + "'")
        + ": "
        + Excerpt.of(cause);
  }
}
