package io.pixelsdb.pixels.format.internal.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A Bloom filter in which a value's 6 bits lie in one 64-bit word. docs/format.md specifies it, so
 * its hashes must never change.
 */
public final class BloomFilter {
  /** About 1 in 200 absent values then seems present. */
  private static final int BITS_PER_VALUE = 16;

  private static final int BITS_SET = 6;

  private final ByteBuffer words;
  private final int wordCount;

  /** Wraps a filter's bytes, which must be a positive number of whole words. */
  public BloomFilter(byte[] bytes) {
    this.words = Slices.view(bytes);
    this.wordCount = bytes.length / Long.BYTES;
  }

  /** Returns the bytes of a filter for these hashes, which it sorts. */
  public static byte[] build(long[] hashes, int count) {
    Arrays.sort(hashes, 0, count);
    long distinct =
        IntStream.range(0, count).filter(i -> i == 0 || hashes[i] != hashes[i - 1]).count();
    byte[] bytes = new byte[(int) (distinct * BITS_PER_VALUE / Long.SIZE + 1) * Long.BYTES];
    BloomFilter filter = new BloomFilter(bytes);
    for (int i = 0; i < count; i++) {
      int position = filter.position(hashes[i]);
      filter.words.putLong(position, filter.words.getLong(position) | mask(hashes[i]));
    }
    return bytes;
  }

  public boolean mayContain(long hash) {
    return (~words.getLong(position(hash)) & mask(hash)) == 0;
  }

  /** The finalizer of SplitMix64. */
  public static long hash(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  public static long hash(byte[] bytes, int start, int length) {
    return hash(
        ((long) length << 32) | Integer.toUnsignedLong(Slices.checksum(bytes, start, length)));
  }

  private int position(long hash) {
    return (int) (((hash >>> 36) * wordCount) >>> 28) * Long.BYTES;
  }

  private static long mask(long hash) {
    long mask = 0;
    for (int i = 0; i < BITS_SET; i++) {
      mask |= 1L << ((hash >>> (6 * i)) & 63);
    }
    return mask;
  }
}
