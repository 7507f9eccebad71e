package io.pixelsdb.pixels.cli.cat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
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
        write(batch.vector(column).get(row));
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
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
