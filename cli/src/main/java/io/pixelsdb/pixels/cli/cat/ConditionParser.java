package io.pixelsdb.pixels.cli.cat;

import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.text.ValueParser;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a SQL condition into a filter. Each constant takes the type of its column.
 *
 * <pre>
 * condition = term {OR term}          term = factor {AND factor}
 * factor    = NOT factor | ( condition ) | name {. name} [test]
 * test      = operator constant | IS [NOT] NULL | [NOT] IN ( constant {, constant} )
 *           | [NOT] BETWEEN constant AND constant | [NOT] LIKE 'pattern'
 * </pre>
 */
final class ConditionParser {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+|`(?:[^`]|``)++`|\"(?:[^\"]|\"\")++\"");
  private static final Pattern OPERATOR = Pattern.compile("<=|>=|<>|!=|==|[=<>]");
  private static final Pattern TEXT = Pattern.compile("'(?:[^']|'')*+'");
  private static final Pattern BARE_CONSTANT =
      Pattern.compile(
          "[-+]?(?:\\d+\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?(?![-:\\w.])|(?i:true|false)\\b");

  private final String text;
  private final Schema schema;
  private int position;

  private ConditionParser(String text, Schema schema) {
    this.text = text;
    this.schema = schema;
  }

  static Filter parse(String text, Schema schema) {
    ConditionParser parser = new ConditionParser(text, schema);
    try {
      Filter filter = parser.condition();
      if (!text.substring(parser.position).isBlank()) {
        throw parser.expected("AND, OR or the end");
      }
      return filter;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--where: " + e.getMessage(), e);
    }
  }

  private Filter condition() {
    List<Filter> terms = new ArrayList<>();
    do {
      List<Filter> factors = new ArrayList<>();
      do {
        factors.add(factor());
      } while (accept("AND"));
      terms.add(Filter.and(factors));
    } while (accept("OR"));
    return Filter.or(terms);
  }

  private Filter factor() {
    if (accept("NOT")) {
      return Filter.not(factor());
    } else if (accept("(")) {
      Filter inner = condition();
      expect(")");
      return inner;
    }
    return field(schema);
  }

  private Filter field(Schema fields) {
    Column column = fields.column(fields.indexOf(unquote(expect(NAME, "a column"))));
    return column.type().kind() == Type.Kind.STRUCT && accept(".")
        ? field(column.type().children()).within(column.name())
        : test(column);
  }

  private Filter test(Column column) {
    String name = column.name();
    if (accept("IS")) {
      boolean negated = accept("NOT");
      expect("NULL");
      return negated ? Filter.isNotNull(name) : Filter.isNull(name);
    } else if (column.type().isNested() || column.type().kind() == Type.Kind.VECTOR) {
      throw expected("IS NULL or IS NOT NULL, since '" + name + "' is " + column.type() + ",");
    } else if (accept("NOT")) {
      return Filter.not(match(column).orElseThrow(() -> expected("IN, BETWEEN or LIKE")));
    }
    return match(column).orElseGet(() -> comparison(column));
  }

  private Optional<Filter> match(Column column) {
    if (accept("IN")) {
      List<Object> values = new ArrayList<>();
      expect("(");
      do {
        values.add(constant(column));
      } while (accept(","));
      expect(")");
      return Optional.of(Filter.in(column.name(), values));
    } else if (accept("BETWEEN")) {
      Filter from = Filter.greaterOrEqual(column.name(), constant(column));
      expect("AND");
      return Optional.of(from.and(Filter.lessOrEqual(column.name(), constant(column))));
    } else if (accept("LIKE")) {
      return Optional.of(Filter.like(column.name(), unquote(expect(TEXT, "a pattern in quotes"))));
    }
    return Optional.empty();
  }

  private Filter comparison(Column column) {
    String name = column.name();
    String operator = accept(OPERATOR);
    if (operator == null && column.type().equals(Type.BOOLEAN)) {
      return Filter.equal(name, true);
    } else if (operator == null) {
      throw expected("a comparison, IN, BETWEEN, LIKE or IS");
    }
    Object value = constant(column);
    return switch (operator) {
      case "<" -> Filter.less(name, value);
      case "<=" -> Filter.lessOrEqual(name, value);
      case ">" -> Filter.greater(name, value);
      case ">=" -> Filter.greaterOrEqual(name, value);
      case "<>", "!=" -> Filter.not(Filter.equal(name, value));
      default -> Filter.equal(name, value);
    };
  }

  private Object constant(Column column) {
    if (accept("NULL")) {
      throw new IllegalArgumentException("Nothing compares with NULL. Use IS NULL or IS NOT NULL");
    }
    boolean isTyped = accept("DATE") || accept("TIMESTAMP") || accept("TIME");
    String value = isTyped ? null : accept(BARE_CONSTANT);
    if (value == null) {
      value = unquote(expect(TEXT, "a number, or a value in single quotes"));
    }
    try {
      return ValueParser.constant(value, column.type());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "For column '" + column.name() + "', " + e.getMessage(), e);
    }
  }

  private static String unquote(String token) {
    String quote = token.substring(0, 1);
    return "'\"`".contains(quote)
        ? token.substring(1, token.length() - 1).replace(quote + quote, quote)
        : token;
  }

  /** Takes a keyword or a symbol, if it comes next. */
  private boolean accept(String word) {
    String end = Character.isLetter(word.charAt(0)) ? "(?![\\p{L}\\p{N}_])" : "";
    return accept(Pattern.compile("(?i)" + Pattern.quote(word) + end)) != null;
  }

  private @Nullable String accept(Pattern token) {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    Matcher matcher = token.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher.group();
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  private String expect(Pattern token, String description) {
    return Optional.ofNullable(accept(token)).orElseThrow(() -> expected(description));
  }

  private IllegalArgumentException expected(String description) {
    String rest = text.substring(position).strip();
    return new IllegalArgumentException(
        "Expected " + description + " at " + (rest.isEmpty() ? "the end" : Printable.quote(rest)));
  }
}
