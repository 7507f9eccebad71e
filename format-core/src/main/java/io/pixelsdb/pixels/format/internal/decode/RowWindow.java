package io.pixelsdb.pixels.format.internal.decode;

import java.util.BitSet;

/** Walks the selected rows of a row group, a batch at a time. */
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
