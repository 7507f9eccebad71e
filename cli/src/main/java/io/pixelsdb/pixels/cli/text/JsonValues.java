package io.pixelsdb.pixels.cli.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import java.io.IOException;
import java.io.StringWriter;

/** Adds JSON values of known types to columns. */
public final class JsonValues {
  private JsonValues() {}

  /** Reads the one value in a text. */
  static void add(String text, Type type, ColumnWriter out, ValueParser values) {
    try (JsonParser json = Json.FACTORY.createParser(text)) {
      json.nextToken();
      add(json, type, out, values);
      if (json.nextToken() != null) {
        throw new IllegalArgumentException(Printable.quote(text) + " is more than one value");
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(Printable.quote(text) + " is no " + type + " in JSON", e);
    }
  }

  /** Reads the fields of the object that starts here. Those that it lacks are null. */
  public static void addFields(
      JsonParser json,
      Schema fields,
      java.util.function.IntFunction<ColumnWriter> writers,
      ValueParser values)
      throws IOException {
    boolean[] seen = new boolean[fields.size()];
    int next = 0;
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      int field =
          next < seen.length && fields.name(next).equals(name) ? next : fields.indexOf(name);
      if (seen[field]) {
        throw new IllegalArgumentException("the key appears twice");
      }
      seen[field] = true;
      next = field + 1;
      json.nextToken();
      add(json, fields.type(field), writers.apply(field), values);
    }
    for (int field = 0; field < seen.length; field++) {
      if (!seen[field]) {
        writers.apply(field).addNull();
      }
    }
  }

  private static void add(JsonParser json, Type type, ColumnWriter out, ValueParser values)
      throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      out.addNull();
    } else if (token == JsonToken.START_ARRAY && type.kind() == Type.Kind.ARRAY) {
      int length = 0;
      for (; json.nextToken() != JsonToken.END_ARRAY; length++) {
        add(json, type.children().type(0), out.child(0), values);
      }
      out.addCollection(length);
    } else if (token == JsonToken.START_OBJECT && type.kind() == Type.Kind.MAP) {
      int length = 0;
      for (; json.nextToken() != JsonToken.END_OBJECT; length++) {
        values.add(wellFormed(json.currentName()), type.children().type(0), out.child(0));
        json.nextToken();
        add(json, type.children().type(1), out.child(1), values);
      }
      out.addCollection(length);
    } else if (token == JsonToken.START_OBJECT && type.kind() == Type.Kind.STRUCT) {
      out.addStruct();
      addFields(json, type.children(), out::child, values);
    } else if (token != null && token.isScalarValue() && !type.isNested()) {
      values.add(wellFormed(json.getText()), type, out);
    } else if (token != null && type.isText()) {
      values.add(wellFormed(source(json)), type, out);
    } else {
      throw new IllegalArgumentException(
          Printable.quote(token == null ? "" : source(json)) + " is no " + type);
    }
  }

  private static String source(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = Json.FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = json.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (depth > 0 && json.nextToken() != null);
    }
    return text.toString();
  }

  /** JSON's escapes can spell half a character, which UTF-8 would turn into a question mark. */
  private static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw new IllegalArgumentException("the text has half of a surrogate pair");
      }
    }
    return text;
  }
}
