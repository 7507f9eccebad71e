package io.pixelsdb.pixels.cli.convert.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pixelsdb.pixels.cli.convert.GivenTypes;
import io.pixelsdb.pixels.cli.text.TypeGuess;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of one place in the rows, as far as they have been read. */
final class JsonShape {
  /** More suggest a map, and would take memory without bound. */
  private static final int MAX_FIELDS = 10_000;

  private enum Family {
    BOOLEAN("a boolean"),
    NUMBER("a number"),
    STRING("a string"),
    ARRAY("an array"),
    OBJECT("an object");

    final String description;

    Family(String description) {
      this.description = description;
    }
  }

  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private final Map<String, JsonShape> children = new LinkedHashMap<>();
  private final TypeGuess guess = new TypeGuess(/* ignoresSpelling= */ true);

  /** The fields whose types the user has given. */
  private final Schema given;

  private @Nullable Family family;
  private long familyLine;
  private boolean hasNotFinite;

  JsonShape(Schema given) {
    this.given = given;
  }

  /** Takes the value that starts here. */
  void add(JsonParser json, long line) throws IOException {
    switch (json.currentToken()) {
      case VALUE_NULL -> {}
      case START_OBJECT -> {
        expect(Family.OBJECT, line);
        while (json.nextToken() == JsonToken.FIELD_NAME) {
          String name = json.currentName();
          json.nextToken();
          if (given.size() > 0 && !given.find(name).isEmpty()) {
            JsonShape _ = child(given.name(given.indexOf(name)));
            json.skipChildren();
          } else {
            child(name).add(json, line);
          }
        }
      }
      case START_ARRAY -> {
        expect(Family.ARRAY, line);
        JsonShape element = child("element");
        while (json.nextToken() != JsonToken.END_ARRAY) {
          element.add(json, line);
        }
      }
      case VALUE_STRING -> addString(json.getText(), line);
      default -> {
        expect(json.currentToken().isBoolean() ? Family.BOOLEAN : Family.NUMBER, line);
        guess.add(json.getText(), /* hasDecimalComma= */ false, line);
      }
    }
  }

  /** JSON has no numbers for NaN and the infinities, so these come as strings. */
  private void addString(String text, long line) {
    if (NOT_FINITE.contains(text) && (family == null || family == Family.NUMBER)) {
      hasNotFinite = true;
      guess.add(text, /* hasDecimalComma= */ false, line);
    } else {
      expect(Family.STRING, line);
      guess.addQuoted(text, line);
    }
  }

  private void expect(Family found, long line) {
    if (family == null) {
      family = found;
      familyLine = line;
    } else if (family != found) {
      throw new IllegalArgumentException(
          "this is %s, but line %d has %s. Give the column a type with --schema; string takes anything"
              .formatted(found.description, familyLine, family.description));
    }
  }

  private JsonShape child(String name) {
    JsonShape child = children.computeIfAbsent(name, key -> new JsonShape(Schema.of()));
    if (children.size() > MAX_FIELDS) {
      throw new IllegalArgumentException(
          "its objects have over "
              + MAX_FIELDS
              + " different keys. Make the column a map with --schema");
    }
    return child;
  }

  Schema fields(String prefix, PrintWriter err) {
    List<Column> fields = new ArrayList<>();
    children.forEach((name, child) ->
        fields.add(
            given.find(name).isEmpty()
                ? Column.of(name, child.type(prefix + name, err))
                : given.column(given.indexOf(name))));
    return Schema.of(fields);
  }

  private Type type(String path, PrintWriter err) {
    if (family == Family.ARRAY) {
      return Type.array(fields(path + ".", err).type(0));
    } else if (family == Family.OBJECT) {
      // Few systems take a struct without fields.
      return children.isEmpty()
          ? Type.map(Type.STRING, Type.STRING)
          : Type.struct(fields(path + ".", err));
    }
    GivenTypes.explain(path, guess, err);
    return family == null && hasNotFinite ? Type.STRING : guess.type();
  }
}
