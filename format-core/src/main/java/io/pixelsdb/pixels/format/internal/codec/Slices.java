package io.pixelsdb.pixels.format.internal.codec;

import java.util.Arrays;
import java.util.zip.CRC32;

/** Operations on slices of byte arrays, most of which hold UTF-8. */
public final class Slices {
  private Slices() {}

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
      count += (text[i] & 0xC0) == 0x80 ? 0 : 1;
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
