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
  private static final Pattern COLUMN =
      Pattern.compile(
          "\\G\\s*(?:`(?<quoted>(?:[^`]|``)++)`|(?<name>[^\\s:,`]+))\\s*[:\\s]\\s*"
              + "(?<type>(?<kind>(?i:array<double>)|\\w+)\\s*"
              + "(?:\\(\\s*(?<first>\\d{1,9})\\s*(?:,\\s*(?<second>\\d{1,9})\\s*)?\\))?)\\s*(?:,|$)");

  private SchemaParser() {}

  static List<Column> parse(String text) {
    Matcher struct = STRUCT.matcher(text);
    String list = struct.matches() ? struct.group(1) : text;
    List<Column> columns = new ArrayList<>();
    Matcher column = COLUMN.matcher(list);
    for (int end = 0; end < list.length(); end = column.end()) {
      if (!column.find()) {
        throw new IllegalArgumentException(
            "Expected a column name and a flat type at '" + list.substring(end).trim() + "'");
      }
      String quoted = column.group("quoted");
      String name = quoted != null ? quoted.replace("``", "`") : column.group("name");
      columns.add(Column.of(name, type(name, column)));
    }
    return columns;
  }

  private static Type type(String columnName, Matcher column) {
    String name = column.group("kind").toUpperCase(Locale.ROOT);
    switch (name) {
      case "DECIMAL":
        return Type.decimal(number(column, "first", 38), number(column, "second", 0));
      case "VARCHAR":
        return Type.varchar(number(column, "first", 65_535));
      case "CHAR":
        return Type.character(number(column, "first", 1));
      case "VECTOR":
        return Type.vector(number(column, "first", 2));
      case "ARRAY<DOUBLE>":
        return Type.DOUBLE_ARRAY;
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
            .orElseThrow(() -> Column.cannotStore(columnName, column.group("type").trim()));
    }
  }

  private static int number(Matcher column, String group, int absent) {
    String digits = column.group(group);
    return digits == null ? absent : Integer.parseInt(digits);
  }
}
