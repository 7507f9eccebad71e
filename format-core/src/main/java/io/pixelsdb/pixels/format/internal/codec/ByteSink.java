package io.pixelsdb.pixels.format.internal.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/** A growing array of bytes. Numbers are little-endian unless a method says otherwise. */
public final class ByteSink {
  /** Spare bytes after the content, so that a kernel may load or store a whole word there. */
  private static final int SLACK = Long.BYTES;

  private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

  /** Up to this size the array doubles. Beyond it that would strain a small heap. */
  private static final int DOUBLING_BYTES = 16 << 20;

  /** Below this size, a second copy of the array matters to no heap. */
  private static final int LARGE_BYTES = 1 << 20;

  private static final byte[] EMPTY = {};
  private static final ByteBuffer EMPTY_VIEW = ByteBuffer.wrap(EMPTY);

  private byte[] bytes = EMPTY;
  private ByteBuffer view = EMPTY_VIEW;
  private int size;

  public int size() {
    return size;
  }

  /** The content, in an array that is replaced when it grows. */
  public byte[] array() {
    return bytes;
  }

  /** A little-endian view of {@link #array}, for absolute access. */
  public ByteBuffer view() {
    return view;
  }

  /** The size of the array that will soon replace a large and nearly full one, or else 0. */
  public long imminentBytes() {
    return size > LARGE_BYTES && size > bytes.length - bytes.length / 4 ? nextCapacity() : 0;
  }

  /** Adds {@code count} bytes for the caller to fill, and returns the position of the first. */
  public int extend(int count) {
    if (count > bytes.length - SLACK - size) {
      grow(count);
    }
    size += count;
    return size - count;
  }

  /** Like {@link #extend}, but returns a little-endian buffer over just the new bytes. */
  public ByteBuffer extendAsBuffer(int count) {
    int start = extend(count);
    return ByteBuffer.wrap(bytes, start, count).order(ByteOrder.LITTLE_ENDIAN);
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public void putByte(int value) {
    int position = extend(1);
    bytes[position] = (byte) value;
  }

  public void putShort(int value) {
    int position = extend(Short.BYTES);
    view.putShort(position, (short) value);
  }

  public void putInt(int value) {
    int position = extend(Integer.BYTES);
    view.putInt(position, value);
  }

  public void put(byte[] source, int start, int length) {
    int position = extend(length);
    System.arraycopy(source, start, bytes, position, length);
  }

  /** Adds bits, the lowest of a byte first, and fills the last byte with zeros. */
  public void putBits(BitSet bits, int count) {
    int length = (count + 7) / 8;
    put(Arrays.copyOf(bits.toByteArray(), length), 0, length);
  }

  /** Like {@link #putBits(BitSet, int)}, for numbers that are 0 or 1. */
  public void putBits(long[] bits, int count) {
    for (int first = 0; first < count; first += 8) {
      long packed = 0;
      for (int i = Math.min(count, first + 8) - 1; i >= first; i--) {
        packed = packed << 1 | bits[i];
      }
      putByte((int) packed);
    }
  }

  /** Adds zeros until the size is a multiple of {@code alignment}. */
  public void align(int alignment) {
    int position = extend(Math.floorMod(-size, alignment));
    Arrays.fill(bytes, position, size, (byte) 0);
  }

  private void grow(int count) {
    long needed = (long) size + count + SLACK;
    if (needed > MAX_BYTES) {
      throw new IllegalStateException("A chunk cannot hold more than 2 GiB");
    }
    // With room to align the content, which would otherwise copy a huge value once more.
    long capacity = Math.max(needed + Long.BYTES, nextCapacity());
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, capacity));
    view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private long nextCapacity() {
    return (long) bytes.length + Math.max(Math.min(bytes.length, DOUBLING_BYTES), bytes.length / 4);
  }
}
