package io.pixelsdb.pixels.extras.functions;

import java.util.Arrays;

/**
 * A pattern of LIKE that ignores case. Unlike a regular expression, it takes quadratic time at
 * worst.
 */
final class CaselessPattern {
  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  final String source;
  private final int[] symbols;

  /** A backslash escapes "%", "_" and itself, and before anything else is plain. */
  CaselessPattern(String source) {
    this.source = source;
    int[] characters = fold(source);
    int count = 0;
    int next = 0;
    while (next < characters.length) {
      int character = characters[next++];
      if (character == '\\' && next < characters.length && "%_\\".indexOf(characters[next]) >= 0) {
        characters[count++] = characters[next++];
      } else {
        characters[count++] =
            character == '%' ? ANY_TEXT : character == '_' ? ANY_CHARACTER : character;
      }
    }
    symbols = Arrays.copyOf(characters, count);
  }

  boolean matches(String text) {
    int[] characters = fold(text);
    int symbol = 0;
    int position = 0;
    // After a mismatch, the last "%" takes one more character.
    int retrySymbol = -1;
    int retryPosition = 0;
    while (position < characters.length) {
      boolean hasSymbol = symbol < symbols.length;
      if (hasSymbol && symbols[symbol] == ANY_TEXT) {
        retrySymbol = ++symbol;
        retryPosition = position;
      } else if (hasSymbol
          && (symbols[symbol] == ANY_CHARACTER || symbols[symbol] == characters[position])) {
        symbol++;
        position++;
      } else if (retrySymbol >= 0) {
        symbol = retrySymbol;
        position = ++retryPosition;
      } else {
        return false;
      }
    }
    while (symbol < symbols.length && symbols[symbol] == ANY_TEXT) {
      symbol++;
    }
    return symbol == symbols.length;
  }

  private static int[] fold(String text) {
    int[] folded = new int[text.codePointCount(0, text.length())];
    for (int i = 0, at = 0; i < folded.length; i++) {
      int character = text.codePointAt(at);
      folded[i] = Character.toLowerCase(Character.toUpperCase(character));
      at += Character.charCount(character);
    }
    return folded;
  }
}
