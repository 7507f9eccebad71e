package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;

/** Text or binary values that lie one after another, and whose ends are stored apart from them. */
abstract class AdjacentSlicesDecoder implements SlotDecoder {
  final Chunk chunk;
  private final long[] ends;

  // Places in the buffer.
  private long origin;
  private long nextStart;
  private long pixelEnd;

  AdjacentSlicesDecoder(Chunk chunk, long[] scratch) {
    this.chunk = chunk;
    this.ends = scratch;
  }

  /** Begins a pixel whose bytes are [start, end) of the chunk, and whose ends count from origin. */
  final void begin(int origin, int start, int end) {
    this.origin = (long) chunk.base + origin;
    this.nextStart = (long) chunk.base + start;
    this.pixelEnd = (long) chunk.base + end;
  }

  abstract void skipEnds(int count);

  abstract void readEnds(long[] out, int count);

  @Override
  public final void skip(int count) {
    if (count > 0) {
      skipEnds(count - 1);
      readEnds(ends, 1);
      long start = origin + ends[0];
      check(start >= nextStart && start <= pixelEnd, "a value lies outside its pixel");
      nextStart = start;
    }
  }

  @Override
  public final void read(Vector out, int offset, int count) {
    BytesVector slices = (BytesVector) out;
    slices.setData(chunk.data);
    for (int done = 0; done < count; done += ends.length) {
      int part = Math.min(ends.length, count - done);
      readEnds(ends, part);
      nextStart = slice(ends, part, origin, nextStart, pixelEnd, slices, offset + done);
    }
  }

  /**
   * Makes slices from {@code start} to each of the ends in turn, and returns the last end. Engines
   * read slices without bounds checks, so all must lie before {@code limit}.
   */
  static long slice(
      long[] ends, int count, long origin, long start, long limit, BytesVector out, int offset) {
    int[] starts = out.starts();
    int[] lengths = out.lengths();
    long previous = start;
    long lengthBits = 0;
    for (int i = 0; i < count; i++) {
      long end = origin + ends[i];
      starts[offset + i] = (int) previous;
      lengths[offset + i] = (int) (end - previous);
      lengthBits |= end - previous;
      previous = end;
    }
    check(lengthBits >>> 31 == 0 && previous <= limit, "a value lies outside its area");
    return previous;
  }
}
