package io.pixelsdb.pixels.cli.convert.delimited;

import io.pixelsdb.pixels.cli.text.ValueShape;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The fields of one record.
 *
 * @param line where it starts, from 1
 * @param quoted which fields were in quotes
 */
record Row(long line, List<String> fields, java.util.BitSet quoted) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i)#?n/?a|null|none|unknown|missing|\\\\N|\\?");

  int width() {
    return fields.size();
  }

  String field(int index) {
    return fields.get(index);
  }

  boolean isQuoted(int index) {
    return quoted.get(index);
  }

  boolean isFilled(int index) {
    return index < width() && !field(index).isBlank();
  }

  long filledCount() {
    return IntStream.range(0, width()).filter(this::isFilled).count();
  }

  /** Whether a field is a number, with either decimal mark, a date or the like. */
  boolean isTyped(int index) {
    return isFilled(index) && ValueShape.isTyped(field(index).strip().replace(',', '.'));
  }

  /** Whether a field is one of the usual words for a missing value. */
  boolean isPlaceholder(int index) {
    return isFilled(index) && PLACEHOLDER.matcher(field(index).strip()).matches();
  }

  /** Whether an empty row lies between this one and a later one. */
  boolean hasGapBefore(Row next) {
    return next.line > line + (String.join(",", fields) + ".").lines().count();
  }

  /** Whether it has only spaces and delimiters. */
  boolean isEmpty() {
    return quoted.isEmpty() && !isFilled(0) && filledCount() == 0;
  }
}
