package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.wire.Wire;

/** What the footers say about a chunk. */
final class WrittenChunk {
  final Wire.ChunkIndex index;
  final Wire.ChunkEncoding encoding;
  final Wire.ColumnStatistic statistic;

  WrittenChunk(Wire.ChunkIndex index, Wire.ChunkEncoding encoding, Wire.ColumnStatistic statistic) {
    this.index = index;
    this.encoding = encoding;
    this.statistic = statistic;
  }
}
