package io.pixelsdb.pixels.format.write;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.wire.ChunkMessages;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.util.Arrays;

/**
 * What the footers will say about the chunks of a row group. It keeps the messages as bytes, which
 * take a fraction of the memory.
 */
final class RowGroupEntries {
  final int rowCount;
  private final ByteString[] indexes;
  private final ByteString[] encodings;
  private final ByteString[] statistics;

  /** The length of the chunks in the file, with their Bloom filters and alignment. */
  long dataBytes;

  /** The length, before compression, of the chunks that were not copied. */
  long encodedBytes;

  RowGroupEntries(int nodeCount, int rowCount) {
    this.rowCount = rowCount;
    this.indexes = new ByteString[nodeCount];
    this.encodings = new ByteString[nodeCount];
    this.statistics = new ByteString[nodeCount];
  }

  void set(int node, ChunkMessages chunk) {
    indexes[node] = chunk.index.toByteString();
    encodings[node] = chunk.encoding.toByteString();
    statistics[node] = chunk.statistic.toByteString();
    dataBytes +=
        ChunkOutput.aligned(
            (long) chunk.index.getLength() + chunk.index.getBloomFilter().getLength());
  }

  Wire.RowGroupFooter footer() {
    Wire.RowGroupFooter.Builder footer = Wire.RowGroupFooter.newBuilder();
    footer.getIndexBuilder().addAllChunks(Arrays.asList(indexes));
    footer.getEncodingsBuilder().addAllChunks(Arrays.asList(encodings));
    return footer.build();
  }

  Wire.RowGroupStatistic statistic() {
    return Wire.RowGroupStatistic.newBuilder()
        .addAllChunkStatistics(Arrays.asList(statistics))
        .build();
  }
}
