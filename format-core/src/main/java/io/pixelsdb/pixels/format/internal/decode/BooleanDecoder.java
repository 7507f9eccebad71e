package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;

/** One bit for each slot. Each pixel starts on a new byte. */
final class BooleanDecoder implements SlotDecoder {
  private final Chunk chunk;
  private final Slots slots;
  private final Bits bits;
  private int pixelStart;
  private int next;

  BooleanDecoder(Chunk chunk, Slots slots) {
    this.chunk = chunk;
    this.slots = slots;
    this.bits = new Bits(chunk);
  }

  @Override
  public void seek(int pixel) {
    int position = chunk.metadata.pixelPosition(pixel);
    check(
        (slots.in(pixel) + 7) >>> 3 <= chunk.metadata.pixelPosition(pixel + 1) - position,
        "a pixel is too short for its values");
    pixelStart = chunk.base + position;
    next = 0;
  }

  @Override
  public void skip(int count) {
    next += count;
  }

  @Override
  public void read(Vector out, int offset, int count) {
    bits.unpack(pixelStart, next, count, ((LongVector) out).values(), offset);
    next += count;
  }
}
