package io.pixelsdb.pixels.local;

import java.util.regex.Pattern;

/** Quotes text for the SQL of both engines. */
public final class SqlText {
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

  private SqlText() {}

  /** A string literal that stands for exactly this text. */
  public static String literal(String text) {
    // Both engines would replace ${name} by a variable, even inside a literal.
    String escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{");
    // MapReduce copies a statement into XML, which cannot hold control characters.
    return CONTROL_CHARACTER
        .matcher("'" + escaped + "'")
        .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
  }
}
