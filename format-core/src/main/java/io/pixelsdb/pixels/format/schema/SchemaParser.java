package io.pixelsdb.pixels.format.schema;

import io.pixelsdb.pixels.format.schema.Type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a schema from text. */
final class SchemaParser {
  private static final Pattern STRUCT = Pattern.compile("(?is)\\s*struct\\s*<(.*)>\\s*");
  private static final Pattern NAME =
      Pattern.compile("\\s*(?:`(?<quoted>(?:[^`]|``)++)`|(?<name>[^\\s:,`]+))\\s*[:\\s]");
  private static final Pattern TYPE =
      Pattern.compile(
          "\\s*(?<kind>\\w+)\\s*(?:\\(\\s*(?<first>\\d{1,9})\\s*(?:,\\s*(?<second>\\d{1,9})\\s*)?\\))?");

  private final String text;
  private int position;

  private SchemaParser(String text) {
    this.text = text;
  }

  static List<Column> parse(String text) {
    Matcher struct = STRUCT.matcher(text);
    SchemaParser parser = new SchemaParser((struct.matches() ? struct.group(1) : text).trim());
    List<Column> columns = new ArrayList<>();
    while (parser.position < parser.text.length()) {
      String name = parser.name();
      columns.add(Column.of(name, parser.type(name, 0)));
      if (parser.position < parser.text.length()) {
        parser.expect(',');
      }
    }
    return columns;
  }

  private String name() {
    Matcher name = next(NAME, "a name and a type");
    String quoted = name.group("quoted");
    return quoted != null ? quoted.replace("``", "`") : name.group("name");
  }

  private Type type(String column, int depth) {
    if (depth > Limits.MAX_DEPTH) {
      throw ColumnTree.tooDeep(column);
    }
    Matcher type = next(TYPE, "a type");
    String name = type.group("kind").toUpperCase(Locale.ROOT);
    switch (name) {
      case "DECIMAL":
        return Type.decimal(number(type, "first", 38), number(type, "second", 0));
      case "VARCHAR":
        return Type.varchar(number(type, "first", 65_535));
      case "CHAR":
        return Type.character(number(type, "first", 1));
      case "VECTOR":
        return Type.vector(number(type, "first", 2));
      case "ARRAY":
      case "MAP":
      case "STRUCT":
        expect('<');
        return nested(Kind.valueOf(name), column, depth + 1);
      case "VARBINARY":
        return Type.BINARY;
      case "INTEGER":
        return Type.INT;
      case "LONG":
        return Type.BIGINT;
      default:
        return Arrays.stream(Kind.values())
            .filter(kind -> kind.name().equals(name))
            .findAny()
            .map(Type::of)
            .orElseThrow(() -> Column.cannotStore(column, type.group().trim()));
    }
  }

  /** Reads the children of a nested type, and its closing bracket. */
  private Type nested(Kind kind, String column, int depth) {
    List<Column> children = new ArrayList<>();
    while (!accept('>')) {
      if (!children.isEmpty() && !accept(',')) {
        throw expected("',' or '>'");
      }
      children.add(Column.of(kind == Kind.STRUCT ? name() : "", type(column, depth)));
    }
    return Type.nested(kind, children);
  }

  private Matcher next(Pattern pattern, String description) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      throw expected(description);
    }
    position = matcher.end();
    return matcher;
  }

  private boolean accept(char symbol) {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    boolean found = position < text.length() && text.charAt(position) == symbol;
    position += found ? 1 : 0;
    return found;
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  private IllegalArgumentException expected(String description) {
    return new IllegalArgumentException(
        "Expected " + description + " at '" + text.substring(position).trim() + "'");
  }

  private static int number(Matcher type, String group, int absent) {
    String digits = type.group(group);
    return digits == null ? absent : Integer.parseInt(digits);
  }
}
