package io.pixelsdb.pixels.cli.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object for each row. */
public final class JsonLines implements BatchSink {
  private final JsonGenerator json;
  private final List<SerializedString> names;

  public JsonLines(Writer out, Schema schema) throws IOException {
    this.json = Json.FACTORY.createGenerator(out);
    this.names =
        schema.columns().stream().map(column -> new SerializedString(column.name())).toList();
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      json.writeStartObject();
      for (int column = 0; column < names.size(); column++) {
        json.writeFieldName(names.get(column));
        write(json, batch.vector(column), row);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  static String toJson(Vector vector, int row) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
      write(json, vector, row);
    }
    return text.toString();
  }

  /** A struct or map is an object. A map's key is the text that it would have as a value. */
  private static void write(JsonGenerator json, Vector vector, int row) throws IOException {
    if (vector.isNull(row) || !(vector instanceof NestedVector nested)) {
      write(json, vector.get(row));
    } else if (vector.type().kind() == Type.Kind.ARRAY) {
      json.writeStartArray();
      for (int i = nested.childRow(row); i < nested.childRow(row + 1); i++) {
        write(json, nested.child(0), i);
      }
      json.writeEndArray();
    } else if (vector.type().kind() == Type.Kind.MAP) {
      json.writeStartObject();
      for (int i = nested.childRow(row); i < nested.childRow(row + 1); i++) {
        json.writeFieldName(String.valueOf(ValueText.of(nested.child(0), i)));
        write(json, nested.child(1), i);
      }
      json.writeEndObject();
    } else {
      json.writeStartObject();
      for (int i = 0; i < vector.type().children().size(); i++) {
        json.writeFieldName(vector.type().children().name(i));
        write(json, nested.child(i), row);
      }
      json.writeEndObject();
    }
  }

  /** Writes null, or one of the objects that {@link Values} lists, unless it is nested. */
  public static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof double[] elements) {
      json.writeArray(elements, 0, elements.length);
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else {
      json.writeString(ValueText.of(value));
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
