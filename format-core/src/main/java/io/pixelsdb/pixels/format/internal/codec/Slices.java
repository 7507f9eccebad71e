package io.pixelsdb.pixels.format.internal.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Operations on slices of byte arrays, most of which hold UTF-8. */
public final class Slices {
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Slices() {}

  /** A little-endian buffer over the whole array, as the methods here take it. */
  public static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  public static boolean isAscii(ByteBuffer text, int start, int end) {
    long bits = 0;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      bits |= text.getLong(position);
    }
    for (; position < end; position++) {
      bits |= text.get(position);
    }
    return (bits & HIGH_BITS) == 0;
  }

  /** Returns the first place in [start, end) that holds the needle, or -1. */
  @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
  public static int indexOf(ByteBuffer text, int start, int end, byte[] needle) {
    if (needle.length == 0) {
      return start;
    }
    byte[] bytes = text.array();
    int lastOffset = needle.length - 1;
    int limit = end - lastOffset;
    long firsts = LOW_BITS * (needle[0] & 0xFF);
    long lasts = LOW_BITS * (needle[lastOffset] & 0xFF);
    int position = start;
    // Eight places at a time: a zero byte marks one that has the needle's first and last byte.
    for (int wordLimit = Math.min(limit, bytes.length - lastOffset - 7);
        position < wordLimit;
        position += Long.BYTES) {
      long differences =
          (text.getLong(position) ^ firsts) | (text.getLong(position + lastOffset) ^ lasts);
      for (long zeros = (differences - LOW_BITS) & ~differences & HIGH_BITS;
          zeros != 0;
          zeros &= zeros - 1) {
        int candidate = position + (Long.numberOfTrailingZeros(zeros) >>> 3);
        if (candidate < limit
            && compare(bytes, candidate, needle.length, needle, 0, needle.length) == 0) {
          return candidate;
        }
      }
    }
    for (; position < limit; position++) {
      if (compare(bytes, position, needle.length, needle, 0, needle.length) == 0) {
        return position;
      }
    }
    return -1;
  }

  /**
   * Returns -1 unless each first byte of a character is followed by as many bytes as it announces.
   */
  public static int characterCountIfWellFormed(byte[] text, int start, int length) {
    int count = 0;
    int awaited = 0;
    for (int i = start; i < start + length; i++) {
      int value = text[i] & 0xFF;
      if (isContinuation(text[i]) != (awaited > 0)
          || value == 0xC0
          || value == 0xC1
          || value > 0xF4) {
        return -1;
      }
      count += awaited > 0 ? 0 : 1;
      awaited =
          awaited > 0 ? awaited - 1 : Math.max(0, Integer.numberOfLeadingZeros(~value << 24) - 1);
    }
    return awaited == 0 ? count : -1;
  }

  /** Compares by unsigned bytes, which for UTF-8 is the order of code points. */
  public static int compare(
      byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
    int common = Math.min(leftLength, rightLength);
    for (int i = 0; i < common; i++) {
      if (left[leftStart + i] != right[rightStart + i]) {
        return (left[leftStart + i] & 0xFF) - (right[rightStart + i] & 0xFF);
      }
    }
    return leftLength - rightLength;
  }

  public static int compare(byte[] left, byte[] right) {
    return compare(left, 0, left.length, right, 0, right.length);
  }

  /** Returns a bound above all UTF-8 text that starts with the first {@code length} bytes. */
  public static byte[] aboveAllWithPrefix(byte[] text, int length) {
    byte[] bound = Arrays.copyOf(text, length + 1);
    bound[length] = (byte) 0xFF;
    return bound;
  }

  public static int characterCount(byte[] text, int start, int length) {
    int count = 0;
    for (int i = start; i < start + length; i++) {
      count += isContinuation(text[i]) ? 0 : 1;
    }
    return count;
  }

  public static int lengthWithoutTrailingSpaces(byte[] text, int start, int length) {
    int trimmed = length;
    while (trimmed > 0 && text[start + trimmed - 1] == ' ') {
      trimmed--;
    }
    return trimmed;
  }

  public static int checksum(byte[] data, int start, int length) {
    CRC32 crc = new CRC32();
    crc.update(data, start, length);
    return (int) crc.getValue();
  }
}
