package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import java.nio.ByteBuffer;

/** Plain text and binary: the values, and after the bitmaps a 32-bit start for each. */
final class PlainSlicesDecoder extends AdjacentSlicesDecoder {
  private final Slots slots;
  private final ByteBuffer starts;
  private int slot;

  PlainSlicesDecoder(Chunk chunk, Slots slots, long[] scratch) {
    super(chunk, scratch);
    this.slots = slots;
    int trailer = chunk.metadata.length() - Integer.BYTES;
    int startsOffset = chunk.intAt(trailer);
    check(startsOffset >= slots.bitmapsEnd, "it is too short for its null bitmaps");
    check(
        trailer - startsOffset == (slots.total() + 1L) * Integer.BYTES,
        "it does not have one start for each value");
    this.starts = chunk.view(startsOffset, trailer);
  }

  @Override
  public void seek(int pixel) {
    slot = slots.before(pixel);
    int start = chunk.metadata.pixelPosition(pixel);
    check(
        starts.getInt(slot * Integer.BYTES) == start,
        "a pixel's position is not that of its first value");
    begin(0, start, chunk.metadata.pixelPosition(pixel + 1));
  }

  @Override
  void skipEnds(int count) {
    slot += count;
  }

  @Override
  void readEnds(long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = starts.getInt((slot + 1 + i) * Integer.BYTES);
    }
    slot += count;
  }
}
