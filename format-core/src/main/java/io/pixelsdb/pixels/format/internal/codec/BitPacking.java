package io.pixelsdb.pixels.format.internal.codec;

import java.nio.ByteBuffer;

/** Unsigned numbers of a fixed width, most significant bit first, as integer runs hold them. */
final class BitPacking {
  private static final int[] WIDE_WIDTHS = {26, 28, 30, 32, 40, 48, 56, 64};
  private static final int NARROW_WIDTHS = 24;

  private BitPacking() {}

  /** The width that a 5-bit code stands for. */
  static int width(int code) {
    return code < NARROW_WIDTHS ? code + 1 : WIDE_WIDTHS[code - NARROW_WIDTHS];
  }

  /** The code of the smallest width that has at least {@code bits} bits. */
  static int code(int bits) {
    int code = Math.max(0, Math.min(bits, NARROW_WIDTHS) - 1);
    while (width(code) < bits) {
      code++;
    }
    return code;
  }

  static int byteCount(int count, int width) {
    return (count * width + 7) >>> 3;
  }

  /** Unpacks from a big-endian buffer that has 7 readable bytes after the last value. */
  static void unpack(ByteBuffer in, int position, int width, long[] out, int offset, int count) {
    // Eight values fill whole bytes. Each kernel takes as many of them from one load as fit.
    int whole = width > 28 ? 0 : count & ~7;
    if (width <= 8) {
      unpackEightPerLoad(in, position, width, out, offset, whole);
    } else if (width <= 16) {
      unpackFourPerLoad(in, position, width, out, offset, whole);
    } else {
      unpackTwoPerLoad(in, position, width, out, offset, whole);
    }
    // Widths above 56 are whole bytes, so a value never needs a ninth byte.
    for (int i = whole; i < count; i++) {
      int bit = i * width;
      out[offset + i] = in.getLong(position + (bit >>> 3)) << (bit & 7) >>> (64 - width);
    }
  }

  private static void unpackEightPerLoad(
      ByteBuffer in, int start, int width, long[] out, int offset, int count) {
    long mask = (1L << width) - 1;
    for (int i = offset, position = start; i < offset + count; i += 8, position += width) {
      long word = in.getLong(position);
      out[i] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 1] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 2] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 3] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 4] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 5] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 6] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 7] = Long.rotateLeft(word, width) & mask;
    }
  }

  private static void unpackFourPerLoad(
      ByteBuffer in, int start, int width, long[] out, int offset, int count) {
    long mask = (1L << width) - 1;
    for (int i = offset, bit = 0; i < offset + count; i += 4, bit += 4 * width) {
      long word = in.getLong(start + (bit >>> 3)) << (bit & 7);
      out[i] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 1] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 2] = (word = Long.rotateLeft(word, width)) & mask;
      out[i + 3] = Long.rotateLeft(word, width) & mask;
    }
  }

  private static void unpackTwoPerLoad(
      ByteBuffer in, int start, int width, long[] out, int offset, int count) {
    int shift = 64 - width;
    for (int i = offset, bit = 0; i < offset + count; i += 2, bit += 2 * width) {
      long word = in.getLong(start + (bit >>> 3)) << (bit & 7);
      out[i] = word >>> shift;
      out[i + 1] = word << width >>> shift;
    }
  }

  /** Packs values that each fit {@code width} bits. */
  static void pack(long[] values, int count, int width, ByteSink sink) {
    int position = sink.extend(byteCount(count, width));
    ByteBuffer out = sink.view();
    long word = 0;
    int free = 64;
    for (int i = 0; i < count; i++) {
      long value = values[i];
      free -= width;
      if (free > 0) {
        word |= value << free;
      } else {
        out.putLong(position, Long.reverseBytes(word | value >>> -free));
        position += Long.BYTES;
        word = free == 0 ? 0 : value << (64 + free);
        free += 64;
      }
    }
    out.putLong(position, Long.reverseBytes(word));
  }
}
