package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;

/** Run-length coded integers and dictionary ids. */
final class RunDecoder implements SlotDecoder {
  private final Chunk chunk;
  private final Slots slots;
  private final RunReader runs;

  RunDecoder(Chunk chunk, Slots slots, RunReader runs) {
    this.chunk = chunk;
    this.slots = slots;
    this.runs = runs;
  }

  @Override
  public void seek(int pixel) {
    ChunkMetadata metadata = chunk.metadata;
    int start = chunk.base + metadata.pixelPosition(pixel);
    int end = chunk.base + metadata.pixelPosition(pixel + 1);
    if (!metadata.blocks().hasChecksums()) {
      // Upstream writes some runs corrupt. Walking the headers first keeps their values from
      // anyone.
      runs.seek(start, end);
      runs.skip(slots.in(pixel));
      boolean isLast = slots.before(pixel + 1) == slots.total();
      check(
          runs.isBetweenRuns()
              && (runs.position() == end
                  || (isLast && metadata.isValueAreaEnd(runs.position() - chunk.base))),
          "the runs of a pixel do not end where the pixel does");
    }
    runs.seek(start, end);
  }

  @Override
  public void skip(int count) {
    runs.skip(count);
  }

  @Override
  public void read(Vector out, int offset, int count) {
    runs.read(((LongVector) out).values(), offset, count);
  }
}
