package io.pixelsdb.pixels.extras.common;

/** Shortens data for a message. */
public final class Excerpt {
  private static final int MAX_LENGTH = 200;

  private Excerpt() {}

  public static String of(String text) {
    String start = text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    // Jobs report their failures in XML, which cannot hold control characters.
    return start.replaceAll("[\\p{Cc}\\p{Cs}]", "?");
  }
}
