package io.pixelsdb.pixels.format.internal.codec;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

/** Reads what {@link WordPacker} writes. */
public final class WordUnpacker {
  private final byte[] data;
  private final RunReader signed;
  private final RunReader unsigned;
  private RunReader runs;
  private long[] entries = {};
  private int entryCount;

  /** The array must have 8 readable bytes after the last run. */
  public WordUnpacker(byte[] data) {
    this.data = data;
    this.signed = IntegerRunReader.signed(data);
    this.unsigned = IntegerRunReader.unsigned(data);
    this.runs = signed;
  }

  /** Moves to the words in [start, limit). */
  public void seek(int start, int limit) {
    check(limit - start >= Short.BYTES, "a pixel is too short for its values");
    entryCount = (data[start] & 0xFF) | (data[start + 1] & 0xFF) << 8;
    check(entryCount <= WordPacker.MAX_ENTRIES, "a pixel's dictionary has an impossible size");
    signed.seek(start + Short.BYTES, limit);
    runs = entryCount == 0 ? signed : unsigned;
    if (entryCount > 0) {
      entries = entries.length == 0 ? new long[WordPacker.MAX_ENTRIES] : entries;
      signed.read(entries, 0, entryCount);
      unsigned.seek(signed.position(), limit);
    }
  }

  public void skip(int count) {
    runs.skip(count);
  }

  public void read(long[] out, int offset, int count) {
    runs.read(out, offset, count);
    if (entryCount > 0) {
      long last = entryCount - 1L;
      long negativeIfBad = 0;
      for (int i = offset; i < offset + count; i++) {
        long id = out[i];
        negativeIfBad |= id | (last - id);
        out[i] = entries[(int) id & (WordPacker.MAX_ENTRIES - 1)];
      }
      check(negativeIfBad >= 0, "an id lies outside the dictionary");
    }
  }
}
