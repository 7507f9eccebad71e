package io.pixelsdb.pixels.cli.output;

import java.util.regex.Pattern;

/** Keeps text on its line, and from sending commands to the terminal. */
public final class Printable {
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

  private Printable() {}

  public static String of(String text) {
    return CONTROL_CHARACTER
        .matcher(text.replace("\t", "\\t").replace("\n", "\\n"))
        .replaceAll(match -> "\\\\x%02x".formatted((int) match.group().charAt(0)));
  }

  /** Shows a value in a message, shortened if it is long. */
  public static String quote(String text) {
    return "'" + of(text.length() > 60 ? text.substring(0, 57) + "..." : text) + "'";
  }
}
