package io.pixelsdb.pixels.cli.cat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object for each row. Closing it leaves the writer open. */
final class JsonLines implements Closeable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

  // The JDK's own text for a double is not always the shortest.
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .enable(
              StreamWriteFeature.USE_FAST_DOUBLE_WRITER,
              StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private final JsonGenerator json;
  private final List<SerializedString> names;

  JsonLines(Writer out, Schema schema) throws IOException {
    this.json = JSON.createGenerator(out);
    this.names =
        schema.columns().stream().map(column -> new SerializedString(column.name())).toList();
  }

  void write(Batch batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      json.writeStartObject();
      for (int column = 0; column < names.size(); column++) {
        json.writeFieldName(names.get(column));
        write(batch.vector(column), row);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  /** A struct or map is an object. A map's key is the text that it would have as a value. */
  private void write(Vector vector, int row) throws IOException {
    if (vector.isNull(row) || !(vector instanceof NestedVector nested)) {
      write(vector.get(row));
    } else if (vector.type().kind() == Type.Kind.ARRAY) {
      json.writeStartArray();
      for (int i = nested.childRow(row); i < nested.childRow(row + 1); i++) {
        write(nested.child(0), i);
      }
      json.writeEndArray();
    } else if (vector.type().kind() == Type.Kind.MAP) {
      json.writeStartObject();
      for (int i = nested.childRow(row); i < nested.childRow(row + 1); i++) {
        json.writeFieldName(keyText(nested.child(0), i));
        write(nested.child(1), i);
      }
      json.writeEndObject();
    } else {
      json.writeStartObject();
      for (int i = 0; i < vector.type().children().size(); i++) {
        json.writeFieldName(vector.type().children().name(i));
        write(nested.child(i), row);
      }
      json.writeEndObject();
    }
  }

  private static String keyText(Vector keys, int row) throws IOException {
    if (keys.type().isText()) {
      return String.valueOf(keys.get(row));
    }
    StringWriter text = new StringWriter();
    try (JsonLines key = new JsonLines(text, Schema.of())) {
      key.write(keys, row);
    }
    // Dates and the like come in quotes, with nothing escaped in them.
    return text.toString().replaceAll("^\"|\"$", "");
  }

  private void write(@Nullable Object value) throws IOException {
    if (value instanceof LocalDateTime wallClock) {
      json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(wallClock));
    } else if (value instanceof LocalTime time) {
      json.writeString(TIME.format(time));
    } else if (value instanceof LocalDate || value instanceof Instant) {
      json.writeString(value.toString());
    } else if (value instanceof double[] elements) {
      json.writeArray(elements, 0, elements.length);
    } else {
      json.writeObject(value);
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
