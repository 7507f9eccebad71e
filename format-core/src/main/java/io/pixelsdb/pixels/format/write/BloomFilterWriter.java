package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.BloomFilter;
import java.util.Arrays;

/** Collects the hashes of a chunk's values. */
final class BloomFilterWriter {
  private long[] hashes = {};
  private int count;

  void add(long hash) {
    if (count > 0 && hashes[count - 1] == hash) {
      return;
    }
    if (count == hashes.length) {
      hashes = Arrays.copyOf(hashes, Math.max(16, 2 * count));
    }
    hashes[count++] = hash;
  }

  long heldBytes() {
    return (long) hashes.length * Long.BYTES;
  }

  /** Returns the chunk's filter, and starts the next. */
  byte[] finish() {
    byte[] filter = BloomFilter.build(hashes, count);
    count = 0;
    return filter;
  }
}
