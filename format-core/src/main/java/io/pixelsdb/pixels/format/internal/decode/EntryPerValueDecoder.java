package io.pixelsdb.pixels.format.internal.decode;

import io.pixelsdb.pixels.format.internal.codec.IntegerRunReader;
import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;

/** A dictionary with one entry for each value. Its ids count up, so they are never read. */
final class EntryPerValueDecoder extends AdjacentSlicesDecoder {
  private final RunReader runs;

  EntryPerValueDecoder(Chunk chunk, long[] scratch) {
    super(chunk, scratch);
    this.runs = IntegerRunReader.unsigned(chunk.data);
  }

  @Override
  public void seek(int pixel) {
    ChunkMetadata metadata = chunk.metadata;
    runs.seek(
        chunk.base + metadata.endRunPosition(pixel),
        chunk.base + metadata.endRunPosition(pixel + 1));
    begin(
        metadata.entryPosition(0),
        metadata.entryPosition(pixel),
        metadata.entryPosition(pixel + 1));
  }

  @Override
  void skipEnds(int count) {
    runs.skip(count);
  }

  @Override
  void readEnds(long[] out, int count) {
    runs.read(out, 0, count);
  }
}
