package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pixelsdb.pixels.extras.common.Excerpt;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/** Reads JSON values as one Hive type, into new objects for its standard writable inspector. */
abstract class ValueReader {
  private final String typeName;

  ValueReader(ObjectInspector type) {
    this.typeName = type.getTypeName();
  }

  static ValueReader of(ObjectInspector type, Scalars scalars) {
    switch (type.getCategory()) {
      case LIST:
        return new ArrayReader((ListObjectInspector) type, scalars);
      case MAP:
        return new MapReader((MapObjectInspector) type, scalars);
      case STRUCT:
        return new StructReader((StructObjectInspector) type, field -> true, scalars);
      case UNION:
        return new UnionReader((UnionObjectInspector) type, scalars);
      default:
        return scalars.reader(type);
    }
  }

  /** Reads the value whose first token is the current one, and stops on its last. */
  abstract Object read(Line line) throws IOException;

  final @Nullable Object readOrNull(Line line) throws IOException {
    return line.parser.currentToken() == JsonToken.VALUE_NULL ? null : read(line);
  }

  final void expect(JsonParser parser, JsonToken start) throws IOException {
    if (parser.currentToken() != start) {
      throw misfit(parser);
    }
  }

  final MisfitException misfit(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT:
        return misfit("an object", "");
      case START_ARRAY:
        return misfit("an array", "");
      case VALUE_STRING:
        return misfit(quote(parser.getText()), "");
      default:
        return misfit(Excerpt.of(parser.getText()), "");
    }
  }

  final MisfitException misfit(String value, String reason) {
    return new MisfitException(
        value + " does not fit " + typeName + (reason.isEmpty() ? "" : ": " + reason));
  }

  static String quote(String text) {
    return '"' + Excerpt.of(text) + '"';
  }

  static MisfitException collision() {
    return new MisfitException("the key collides with an earlier one of its object, ignoring case");
  }
}
