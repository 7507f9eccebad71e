package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.vector.Vector;

/** The null bitmaps of a chunk, and from them which rows have a slot in the value area. */
final class Slots {
  private static final int NO_BITMAP = -1;

  private final Bits bits;
  private final boolean padded;

  /** For each pixel, where its bitmap begins in the buffer. */
  private final int[] bitmaps;

  private final int[] slotsBefore;

  /** Where the bitmaps end in the chunk. */
  final int bitmapsEnd;

  Slots(Chunk chunk) {
    ChunkMetadata metadata = chunk.metadata;

    bits = new Bits(chunk);
    padded = metadata.isPadded();
    bitmaps = new int[metadata.rows().pixelCount()];
    slotsBefore = new int[bitmaps.length + 1];
    int offset = metadata.nullsOffset();
    for (int pixel = 0; pixel < bitmaps.length; pixel++) {
      int rows = metadata.rows().rowsIn(pixel);
      bitmaps[pixel] = NO_BITMAP;
      if (metadata.hasNullBitmap(pixel)) {
        int length = (rows + 7) >>> 3;
        check(length <= metadata.length() - offset, "it is too short for its null bitmaps");
        bitmaps[pixel] = chunk.base + offset;
        offset += length;
      }
      slotsBefore[pixel + 1] = slotsBefore[pixel] + count(pixel, 0, rows);
    }
    bitmapsEnd = offset;
  }

  int total() {
    return slotsBefore[bitmaps.length];
  }

  int before(int pixel) {
    return slotsBefore[pixel];
  }

  int in(int pixel) {
    return slotsBefore[pixel + 1] - slotsBefore[pixel];
  }

  /** The slots of a pixel's rows [from, to). */
  int count(int pixel, int from, int to) {
    return padded || bitmaps[pixel] == NO_BITMAP
        ? to - from
        : to - from - bits.count(bitmaps[pixel], from, to);
  }

  /** Sets the null flags of some of a pixel's rows in a vector whose flags there are clear. */
  void readNulls(int pixel, int from, int count, Vector out, int offset) {
    if (bitmaps[pixel] != NO_BITMAP) {
      bits.unpack(bitmaps[pixel], from, count, out.writableNulls(), offset);
    }
  }
}
