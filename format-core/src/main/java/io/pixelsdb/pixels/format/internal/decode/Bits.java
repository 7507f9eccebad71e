package io.pixelsdb.pixels.format.internal.decode;

/** Reads the bit arrays of a chunk, in either bit order. */
final class Bits {
  private final byte[] data;

  /** XOR with this turns a bit's number within its byte into its shift. */
  private final int order;

  Bits(Chunk chunk) {
    this.data = chunk.data;
    this.order = chunk.metadata.isLowBitFirst() ? 0 : 7;
  }

  /** Bit number {@code index} of the array that begins at byte {@code start}. */
  int get(int start, int index) {
    return data[start + (index >>> 3)] >>> ((index ^ order) & 7) & 1;
  }

  /** Counts the ones among bits [from, to). */
  int count(int start, int from, int to) {
    int ones = 0;
    int index = from;
    for (; index < to && (index & 7) != 0; index++) {
      ones += get(start, index);
    }
    for (; index <= to - 8; index += 8) {
      ones += Integer.bitCount(data[start + (index >>> 3)] & 0xFF);
    }
    for (; index < to; index++) {
      ones += get(start, index);
    }
    return ones;
  }

  void unpack(int start, int from, int count, boolean[] out, int offset) {
    for (int i = 0; i < count; i++) {
      out[offset + i] = get(start, from + i) != 0;
    }
  }

  void unpack(int start, int from, int count, long[] out, int offset) {
    for (int i = 0; i < count; i++) {
      out[offset + i] = get(start, from + i);
    }
  }
}
