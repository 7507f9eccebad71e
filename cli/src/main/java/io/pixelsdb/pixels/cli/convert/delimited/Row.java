package io.pixelsdb.pixels.cli.convert.delimited;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The fields of one record.
 *
 * @param line where it starts, from 1
 * @param quoted which fields were in quotes
 */
record Row(long line, List<String> fields, java.util.BitSet quoted) {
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

  /** Whether it has only spaces and delimiters. */
  boolean isEmpty() {
    return quoted.isEmpty() && !isFilled(0) && filledCount() == 0;
  }
}
