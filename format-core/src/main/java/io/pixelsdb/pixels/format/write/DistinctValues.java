package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Numbers the distinct slices of a {@link ByteSink} in order of first appearance. */
final class DistinctValues {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /**
   * Unknown to whoever made the data, so that collisions cannot be planned. It changes no output.
   */
  private static final long SEED = new SplittableRandom().nextLong();

  private static final int FIRST_CAPACITY = 8;

  /** Open addressing, at most half full. A cell is 0, or a hash above an id plus 1. */
  private long[] table = new long[2 * FIRST_CAPACITY];

  private int[] starts = new int[FIRST_CAPACITY];
  private int[] lengths = new int[FIRST_CAPACITY];
  private int size;

  int size() {
    return size;
  }

  long heldBytes() {
    return 8L * table.length + 8L * starts.length;
  }

  void clear() {
    Arrays.fill(table, 0);
    size = 0;
  }

  /** Finds the id of each of the slices that lie between the offsets. */
  void assignIds(ByteSink area, int[] offsets, int count, long[] ids) {
    ByteBuffer bytes = area.view();
    for (int i = 0; i < count; i++) {
      ids[i] = idOf(bytes, offsets[i], offsets[i + 1] - offsets[i]);
    }
  }

  /**
   * Moves the slices from id {@code firstId} on together, to {@code position}, and drops the rest
   * of the area. Puts their new ends into {@code ends}.
   */
  void compact(ByteSink area, int firstId, int position, long[] ends) {
    int end = position;
    for (int id = firstId; id < size; id++) {
      System.arraycopy(area.array(), starts[id], area.array(), end, lengths[id]);
      starts[id] = end;
      end += lengths[id];
      ends[id - firstId] = end;
    }
    area.truncate(end);
  }

  private int idOf(ByteBuffer bytes, int start, int length) {
    int hash = hash(bytes, start, length);
    int mask = table.length - 1;
    for (int place = hash & mask; ; place = (place + 1) & mask) {
      long cell = table[place];
      if (cell == 0) {
        return add(place, hash, start, length);
      }
      int id = (int) cell - 1;
      if ((int) (cell >>> 32) == hash
          && lengths[id] == length
          && equal(bytes, starts[id], start, length)) {
        return id;
      }
    }
  }

  private int add(int place, int hash, int start, int length) {
    starts[size] = start;
    lengths[size] = length;
    table[place] = (long) hash << 32 | ++size;
    if (size == starts.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    starts = Arrays.copyOf(starts, 2 * size);
    lengths = Arrays.copyOf(lengths, 2 * size);
    long[] old = table;
    table = new long[4 * size];
    int mask = table.length - 1;
    for (long cell : old) {
      if (cell != 0) {
        int place = (int) (cell >>> 32) & mask;
        while (table[place] != 0) {
          place = (place + 1) & mask;
        }
        table[place] = cell;
      }
    }
  }

  private static int hash(ByteBuffer bytes, int start, int length) {
    long hash = SEED + length;
    int whole = length & ~7;
    for (int i = 0; i < whole; i += Long.BYTES) {
      hash = (hash ^ bytes.getLong(start + i)) * MULTIPLIER;
      hash ^= hash >>> 32;
    }
    hash = (hash ^ lastWord(bytes, start, length)) * MULTIPLIER;
    return (int) (((hash ^ hash >>> 32) * MULTIPLIER) >>> 32);
  }

  private static boolean equal(ByteBuffer bytes, int left, int right, int length) {
    int whole = length & ~7;
    for (int i = 0; i < whole; i += Long.BYTES) {
      if (bytes.getLong(left + i) != bytes.getLong(right + i)) {
        return false;
      }
    }
    return lastWord(bytes, left, length) == lastWord(bytes, right, length);
  }

  /** The 0 to 7 bytes after a slice's whole words. The sink's slack makes the load safe. */
  private static long lastWord(ByteBuffer bytes, int start, int length) {
    return bytes.getLong(start + (length & ~7)) & ((1L << (8 * (length & 7))) - 1);
  }
}
