package io.pixelsdb.pixels.format.internal.codec;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads integer runs, whose bytes are those of ORC's run-length coding, version 2. */
public final class IntegerRunReader extends RunReader {
  private static final int MAX_PATCHES = 31;

  private final ByteBuffer words;
  private final boolean signed;
  private final long[] patches = new long[MAX_PATCHES];

  private IntegerRunReader(byte[] data, boolean signed) {
    super(data);
    this.words = ByteBuffer.wrap(data);
    this.signed = signed;
  }

  /** The array must have 8 readable bytes after the last run. */
  public static IntegerRunReader signed(byte[] data) {
    return new IntegerRunReader(data, true);
  }

  /** The array must have 8 readable bytes after the last run. */
  public static IntegerRunReader unsigned(byte[] data) {
    return new IntegerRunReader(data, false);
  }

  @Override
  int runLength() {
    int first = data[position] & 0xFF;
    return first >>> 6 == RunKind.SHORT_REPEAT
        ? (first & 7) + RunKind.MIN_REPEAT
        : ((first & 1) << 8 | (data[position + 1] & 0xFF)) + 1;
  }

  @Override
  void decodeRun(int length, long[] out, int offset) {
    int first = data[take(1)] & 0xFF;
    if (first >>> 6 == RunKind.SHORT_REPEAT) {
      long value = readBigEndian((first >>> 3) + 1);
      Arrays.fill(out, offset, offset + length, signed ? unzigzag(value) : value);
      return;
    }
    take(1);
    int widthCode = first >>> 1 & 31;
    switch (first >>> 6) {
      case RunKind.DIRECT:
        decodeDirect(BitPacking.width(widthCode), length, out, offset);
        break;
      case RunKind.PATCHED_BASE:
        decodePatched(BitPacking.width(widthCode), length, out, offset);
        break;
      default:
        decodeDelta(widthCode, length, out, offset);
    }
  }

  @Override
  void skipRun(int length) {
    int first = data[take(1)] & 0xFF;
    if (first >>> 6 == RunKind.SHORT_REPEAT) {
      take((first >>> 3) + 1);
      return;
    }
    take(1);
    int widthCode = first >>> 1 & 31;
    int packedCount = length;
    if (first >>> 6 == RunKind.PATCHED_BASE) {
      int header = (int) readBigEndian(2);
      take(baseBytes(header) + BitPacking.byteCount(patchCount(header), entryWidth(header)));
    } else if (first >>> 6 == RunKind.DELTA) {
      readVarint();
      readVarint();
      packedCount = widthCode == 0 ? 0 : Math.max(0, length - 2);
    }
    take(BitPacking.byteCount(packedCount, BitPacking.width(widthCode)));
  }

  private void decodeDirect(int width, int length, long[] out, int offset) {
    unpack(width, out, offset, length);
    if (signed) {
      for (int i = offset; i < offset + length; i++) {
        out[i] = unzigzag(out[i]);
      }
    }
  }

  private void decodePatched(int width, int length, long[] out, int offset) {
    int header = (int) readBigEndian(2);
    long signBit = 1L << (8 * baseBytes(header) - 1);
    long storedBase = readBigEndian(baseBytes(header));
    long base = (storedBase & signBit) == 0 ? storedBase : -(storedBase & ~signBit);
    unpack(width, out, offset, length);

    unpack(entryWidth(header), patches, 0, patchCount(header));
    int patchWidth = patchWidth(header);
    long patched = 0;
    for (int i = 0; i < patchCount(header); i++) {
      patched += patches[i] >>> patchWidth;
      check(patched >= 0 && patched < length, "a patch lies outside its run");
      out[offset + (int) patched] |= (patches[i] & ((1L << patchWidth) - 1)) << width;
    }
    for (int i = offset; i < offset + length; i++) {
      out[i] += base;
    }
  }

  private void decodeDelta(int widthCode, int length, long[] out, int offset) {
    long value = signed ? unzigzag(readVarint()) : readVarint();
    long step = unzigzag(readVarint());
    int end = offset + length;
    if (widthCode == 0) {
      for (int i = offset; i < end; i++, value += step) {
        out[i] = value;
      }
      return;
    }
    check(length >= 2, "a delta run has only one value");
    unpack(BitPacking.width(widthCode), out, offset + 2, length - 2);
    out[offset] = value;
    value += step;
    out[offset + 1] = value;
    long direction = step < 0 ? -1 : 1;
    for (int i = offset + 2; i < end; i++) {
      value += direction * out[i];
      out[i] = value;
    }
  }

  private void unpack(int width, long[] out, int offset, int count) {
    BitPacking.unpack(words, take(BitPacking.byteCount(count, width)), width, out, offset, count);
  }

  private long readBigEndian(int byteCount) {
    return words.getLong(take(byteCount)) >>> (64 - 8 * byteCount);
  }

  private long readVarint() {
    long value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      int next = data[take(1)];
      value |= (long) (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new MalformedException("a varint is longer than 10 bytes");
  }

  // Bytes 3 and 4 of a patched run's header: base bytes - 1 (3 bits), patch width code (5), gap
  // width - 1 (3), number of patches (5).
  private static int baseBytes(int header) {
    return (header >>> 13) + 1;
  }

  private static int patchWidth(int header) {
    return BitPacking.width(header >>> 8 & 31);
  }

  private static int entryWidth(int header) {
    int bits = patchWidth(header) + (header >>> 5 & 7) + 1;
    check(bits <= 64, "a patch is wider than 64 bits");
    return BitPacking.width(BitPacking.code(bits));
  }

  private static int patchCount(int header) {
    return header & MAX_PATCHES;
  }

  private static long unzigzag(long value) {
    return value >>> 1 ^ -(value & 1);
  }
}
