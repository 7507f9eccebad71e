package io.pixelsdb.pixels.format.internal.aggregate;

import java.util.Arrays;

/** Numbers distinct longs from 0, in order of first appearance. */
final class Numbering {
  private static final int FIRST_CAPACITY = 64;

  /** Open addressing, at most a quarter full. A cell is 0, or a number plus 1. */
  private int[] table = new int[4 * FIRST_CAPACITY];

  private long[] values = new long[FIRST_CAPACITY];
  private int size;

  int size() {
    return size;
  }

  long value(int number) {
    return values[number];
  }

  int numberOf(long value) {
    int mask = table.length - 1;
    for (int place = home(value, mask); ; place = (place + 1) & mask) {
      int cell = table[place];
      if (cell == 0) {
        return add(place, value);
      } else if (values[cell - 1] == value) {
        return cell - 1;
      }
    }
  }

  private static int home(long value, int mask) {
    return (int) ((value * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
  }

  private int add(int place, long value) {
    values[size] = value;
    table[place] = ++size;
    if (size == values.length) {
      long[] known = values;
      values = new long[2 * size];
      table = new int[8 * size];
      size = 0;
      Arrays.stream(known).forEach(this::numberOf);
    }
    return size - 1;
  }
}
