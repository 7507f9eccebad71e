package io.pixelsdb.pixels.local;

/** Quotes text for the SQL of both engines. */
public final class SqlText {
  private SqlText() {}

  /** A string literal that stands for exactly this text. */
  public static String literal(String text) {
    // Both engines would replace ${name} by a variable, even inside a literal.
    String escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{");
    return "'" + escaped + "'";
  }
}
