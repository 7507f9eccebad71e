package io.pixelsdb.pixels.format.internal.wire;

/** What the footers say about a chunk. */
public final class ChunkMessages {
  public final Wire.ChunkIndex index;
  public final Wire.ChunkEncoding encoding;
  public final Wire.ColumnStatistic statistic;

  public ChunkMessages(
      Wire.ChunkIndex index, Wire.ChunkEncoding encoding, Wire.ColumnStatistic statistic) {
    this.index = index;
    this.encoding = encoding;
    this.statistic = statistic;
  }
}
