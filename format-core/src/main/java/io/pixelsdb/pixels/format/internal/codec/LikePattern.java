package io.pixelsdb.pixels.format.internal.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A pattern of SQL's LIKE, matched on UTF-8 bytes. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
public final class LikePattern {
  /** Stands for "_" among a segment's bytes; UTF-8 never has it. */
  private static final byte ANY_CHARACTER = (byte) 0xFF;

  /**
   * The parts between the "%" signs. The first and last are empty if the pattern starts or ends
   * with one.
   */
  private final byte[][] segments;

  private final boolean[] isLiteral;

  /** Whether malformed text must be decoded to tell if it matches. */
  private final boolean countsCharacters;

  /** The longest bytes that every match contains. */
  public final byte[] needle;

  public LikePattern(String pattern) {
    List<byte[]> parts = new ArrayList<>();
    ByteArrayOutputStream part = new ByteArrayOutputStream();
    byte[] text = pattern.getBytes(UTF_8);
    for (int i = 0; i < text.length; i++) {
      if (text[i] == '%') {
        parts.add(part.toByteArray());
        part.reset();
      } else if (text[i] != '\\') {
        part.write(text[i] == '_' ? ANY_CHARACTER : text[i]);
      } else if (++i < text.length && "%_\\".indexOf(text[i]) >= 0) {
        part.write(text[i]);
      } else {
        throw new IllegalArgumentException(
            "In the pattern '"
                + pattern
                + "', a backslash must come before %, _ or another backslash");
      }
    }
    parts.add(part.toByteArray());
    segments = parts.toArray(new byte[0][]);

    isLiteral = new boolean[segments.length];
    boolean allLiteral = true;
    String longest = "";
    for (int i = 0; i < segments.length; i++) {
      String[] pieces = new String(segments[i], ISO_8859_1).split("\u00FF", -1);
      isLiteral[i] = pieces.length == 1;
      allLiteral &= isLiteral[i];
      for (String piece : pieces) {
        longest = piece.length() > longest.length() ? piece : longest;
      }
    }
    boolean hasReplacement = pattern.indexOf(0xFFFD) >= 0;
    countsCharacters = !allLiteral || hasReplacement;
    needle = hasReplacement ? new byte[0] : longest.getBytes(ISO_8859_1);
  }

  public static String escape(String literal) {
    return literal.replaceAll("[%_\\\\]", "\\\\$0");
  }

  /** Whether all text that holds the {@link #needle} matches. */
  public boolean isContains() {
    return !countsCharacters
        && segments.length == 3
        && segments[0].length == 0
        && segments[2].length == 0;
  }

  /** Tests bytes [start, end) of a little-endian buffer over a whole array. */
  public boolean matches(ByteBuffer text, int start, int end) {
    if (countsCharacters && !Slices.isAscii(text, start, end)) {
      byte[] wellFormed = new String(text.array(), start, end - start, UTF_8).getBytes(UTF_8);
      return matchesBytes(Slices.view(wellFormed), 0, wellFormed.length);
    }
    return matchesBytes(text, start, end);
  }

  private boolean matchesBytes(ByteBuffer text, int start, int end) {
    int last = segments.length - 1;
    int position = endOfMatch(segments[0], text.array(), start, end);
    if (last == 0) {
      return position == end;
    }
    // Each segment has a fixed number of characters, so its leftmost match leaves the most room.
    for (int i = 1; i < last && position >= 0; i++) {
      position = endOfFirstMatch(i, text, position, end);
    }
    return position >= 0 && endsWith(segments[last], text.array(), position, end);
  }

  private int endOfFirstMatch(int segment, ByteBuffer text, int start, int end) {
    if (isLiteral[segment]) {
      int found = Slices.indexOf(text, start, end, segments[segment]);
      return found < 0 ? -1 : found + segments[segment].length;
    }
    for (int position = start;
        position < end;
        position = afterCharacter(text.array(), position, end)) {
      int found = endOfMatch(segments[segment], text.array(), position, end);
      if (found >= 0) {
        return found;
      }
    }
    return -1;
  }

  /** Returns -1 if the segment does not match at {@code start}. */
  private static int endOfMatch(byte[] segment, byte[] text, int start, int end) {
    int position = start;
    for (byte wanted : segment) {
      if (position == end || (wanted != ANY_CHARACTER && wanted != text[position])) {
        return -1;
      }
      position = wanted == ANY_CHARACTER ? afterCharacter(text, position, end) : position + 1;
    }
    return position;
  }

  private static boolean endsWith(byte[] segment, byte[] text, int start, int end) {
    int position = end;
    for (int i = segment.length - 1; i >= 0; i--) {
      position--;
      while (segment[i] == ANY_CHARACTER
          && position > start
          && Slices.isContinuation(text[position])) {
        position--;
      }
      if (position < start || (segment[i] != ANY_CHARACTER && segment[i] != text[position])) {
        return false;
      }
    }
    return true;
  }

  private static int afterCharacter(byte[] text, int start, int end) {
    int position = start + 1;
    while (position < end && Slices.isContinuation(text[position])) {
      position++;
    }
    return position;
  }
}
