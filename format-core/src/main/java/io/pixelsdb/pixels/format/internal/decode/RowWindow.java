package io.pixelsdb.pixels.format.internal.decode;

import java.util.Arrays;
import java.util.BitSet;

/** Some rows of a chunk. It walks selected rows a batch at a time, or collects given ranges. */
public final class RowWindow {
  private final BitSet selected;
  private final int limit;
  private long[] words = {};

  /** The current rows, rising. Only filled if they are not contiguous. */
  int[] rows = {};

  int firstRow;
  int size;
  boolean contiguous;
  private int next;
  private int runEnd;

  public RowWindow(BitSet selected) {
    this.selected = selected;
    this.limit = selected.length();
  }

  public int size() {
    return size;
  }

  /** The i-th of the current rows. */
  public int row(int i) {
    return contiguous ? firstRow + i : rows[i];
  }

  /** How many of the current rows from the i-th on follow each other, counting up to a limit. */
  public int adjacentFrom(int i, int most) {
    int available = Math.min(most, size - i);
    int count = contiguous ? available : 1;
    while (count < available && rows[i + count] == rows[i] + count) {
      count++;
    }
    return count;
  }

  public void clear() {
    size = 0;
    contiguous = true;
  }

  /** Adds rows [from, to), which come after the current ones. */
  public void append(int from, int to) {
    if (size == 0) {
      firstRow = from;
    }
    if (from == to || (contiguous && from == firstRow + size)) {
      size += to - from;
      return;
    }
    if (rows.length < size + to - from) {
      rows = Arrays.copyOf(rows, 2 * (size + to - from));
    }
    for (int i = 0; contiguous && i < size; i++) {
      rows[i] = firstRow + i;
    }
    contiguous = false;
    for (int row = from; row < to; row++) {
      rows[size++] = row;
    }
  }

  /** Moves to the next rows, at most {@code capacity}. Returns false if none are left. */
  public boolean advance(int capacity) {
    if (next >= limit) {
      return false;
    }
    firstRow = selected.nextSetBit(next);
    if (runEnd <= firstRow) {
      runEnd = selected.nextClearBit(firstRow);
    }
    contiguous = runEnd - firstRow >= capacity || runEnd == limit;
    if (contiguous) {
      size = Math.min(capacity, runEnd - firstRow);
      next = firstRow + size;
    } else {
      listRows(capacity);
    }
    return true;
  }

  private void listRows(int capacity) {
    if (rows.length < capacity) {
      rows = new int[capacity];
      words = selected.toLongArray();
    }
    int count = 0;
    int index = firstRow >>> 6;
    long word = words[index] & -1L << firstRow;
    while (true) {
      for (; word != 0 && count < capacity; word &= word - 1) {
        rows[count++] = index << 6 | Long.numberOfTrailingZeros(word);
      }
      if (count == capacity || ++index == words.length) {
        break;
      }
      word = words[index];
    }
    size = count;
    next = rows[count - 1] + 1;
  }

  /**
   * Takes one bit for each current row, and sets those that are 1 in {@code target}, which has a
   * bit for each row of the row group and one spare word.
   */
  public void scatter(long[] bits, long[] target) {
    for (int index = 0; index << 6 < size; index++) {
      long word = bits[index];
      if (contiguous) {
        target[(firstRow >>> 6) + index] |= word << firstRow;
        target[(firstRow >>> 6) + index + 1] |= word >>> 1 >>> ~firstRow;
      } else {
        for (; word != 0; word &= word - 1) {
          int row = rows[index << 6 | Long.numberOfTrailingZeros(word)];
          target[row >>> 6] |= 1L << row;
        }
      }
    }
  }
}
