package io.pixelsdb.pixels.format.write;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.ChunkMessages;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lays out row groups, their footers and the tail. */
final class FileAssembler {
  private final String fileName;
  private final ChunkOutput out;
  private final int pixelStride;
  private int version;
  private final int codecNumber;

  /** The nodes of the schema's tree as their chunks lie: each column with all that it encloses. */
  private final List<Integer> chunkOrder = new ArrayList<>();

  private final Wire.Footer.Builder footer = Wire.Footer.newBuilder();
  private final List<StatisticsMerger> statistics = new ArrayList<>();
  private final long[] columnBytes;
  private long contentBytes;
  private int rowCount;

  FileAssembler(OutputFile file, Schema schema, WriteOptions options) {
    this.fileName = file.name();
    BlockCodec codec = options.codec();
    ColumnTree tree = schema.tree();
    this.out = new ChunkOutput(file.stream(), codec);
    this.pixelStride = options.pixelStride();
    boolean isNested = schema.columns().stream().anyMatch(column -> column.type().isNested());
    this.version = isNested || codec != null ? Layout.VERSION_2 : Layout.VERSION_1;
    this.codecNumber = codec == null ? 0 : codec.number();
    this.columnBytes = new long[tree.size()];
    ColumnWriter[] writers = ColumnWriter.createAll(tree, options, new Meter());
    for (int node = 0; node < writers.length; node++) {
      footer.addTypes(WireTypes.toWire(tree.column(node)));
      statistics.add(new StatisticsMerger());
      // The statistic of no rows, so that an empty file has its typed messages too.
      Wire.ColumnStatistic.Builder empty =
          Wire.ColumnStatistic.newBuilder().setRowCount(0).setHasNull(false);
      writers[node].encodePixel(empty);
      statistics.get(node).add(empty.build());
    }
    IntStream.range(0, schema.size()).forEach(column -> chunkOrder.addAll(tree.subtree(column)));
    if (options.bucketing() != Bucketing.UNKNOWN) {
      footer.setBucketing(options.bucketing().number);
    }
    Optional.ofNullable(options.tableName()).ifPresent(footer::setTableName);
  }

  long bytesWritten() {
    return out.position();
  }

  /** Writes the finished pixels of all nodes of the schema's tree. */
  void writeRowGroup(ColumnWriter[] columns, int rows) throws IOException {
    ChunkMessages[] chunks = new ChunkMessages[columns.length];
    long uncompressedBytes = 0;
    for (int node : chunkOrder) {
      chunks[node] = columns[node].finishChunk(out);
      uncompressedBytes += out.chunkLength();
    }
    checkRowGroupSize(uncompressedBytes);
    addRowGroup(chunks, rows);
  }

  /**
   * Writes the bytes of another file's chunk and of its Bloom filter, and returns their new places.
   */
  ChunkMessages copyChunk(ChunkMessages source, byte[] stored, byte[] bloomFilter)
      throws IOException {
    out.align();
    Wire.ChunkIndex.Builder index = source.index.toBuilder().setOffset(out.position());
    out.writeUnsummed(stored, 0, stored.length);
    if (index.hasBloomFilter()) {
      index.getBloomFilterBuilder().setOffset(out.position());
      out.writeUnsummed(bloomFilter, 0, bloomFilter.length);
    }
    version = index.hasCodec() ? Layout.VERSION_2 : version;
    return new ChunkMessages(index.build(), source.encoding, source.statistic);
  }

  /** Writes the footer of a row group whose chunks have been written. */
  void addRowGroup(ChunkMessages[] chunks, int rows) throws IOException {
    Wire.RowGroupFooter.Builder groupFooter = Wire.RowGroupFooter.newBuilder();
    Wire.RowGroupStatistic.Builder groupStatistic = Wire.RowGroupStatistic.newBuilder();
    long dataBytes = 0;
    for (int i = 0; i < chunks.length; i++) {
      ChunkMessages chunk = chunks[i];
      groupFooter.getIndexBuilder().addChunks(chunk.index.toByteString());
      groupFooter.getEncodingsBuilder().addChunks(chunk.encoding.toByteString());
      groupStatistic.addChunkStatistics(chunk.statistic.toByteString());
      statistics.get(i).add(chunk.statistic);
      columnBytes[i] += chunk.index.getLength();
      dataBytes +=
          ChunkOutput.aligned(
              (long) chunk.index.getLength() + chunk.index.getBloomFilter().getLength());
    }
    out.align();
    checkRowGroupSize(dataBytes);
    if (rows > Layout.MAX_ROWS - rowCount) {
      throw new IOException(fileName + ": a file can hold at most " + Layout.MAX_ROWS + " rows");
    }
    byte[] bytes = groupFooter.build().toByteArray();
    checkFooterSize(bytes.length);
    footer
        .addRowGroups(
            Wire.RowGroupInformation.newBuilder()
                .setFooterOffset(out.position())
                .setFooterLength(bytes.length)
                .setDataLength((int) dataBytes)
                .setRowCount(rows))
        .addRowGroupStatistics(groupStatistic.build().toByteString())
        .addRowGroupFooterChecksums(Slices.checksum(bytes, 0, bytes.length));
    out.writeUnsummed(bytes, 0, bytes.length);
    contentBytes += dataBytes;
    rowCount += rows;
  }

  void writeTail() throws IOException {
    for (int i = 0; i < columnBytes.length; i++) {
      footer
          .addColumnStatistics(statistics.get(i).finish().toByteString())
          .addColumnBytes(columnBytes[i]);
    }
    Wire.Footer finished = footer.build();
    Wire.PostScript postscript =
        Wire.PostScript.newBuilder()
            .setVersion(version)
            .setContentLength(contentBytes)
            .setRowCount(rowCount)
            .setCompression(codecNumber)
            .setCompressionBlockSize(1)
            .setPixelStride(pixelStride)
            .setWriterTimezone(ByteString.copyFromUtf8("UTC"))
            .setPartitioned(false)
            .setChunkAlignment(ChunkOutput.CHUNK_ALIGNMENT)
            .setHasHiddenColumn(false)
            .setWriterMark(Layout.WRITER_MARK)
            .setMagic(Layout.MAGIC)
            .build();
    byte[] summed =
        Wire.FileTail.newBuilder()
            .setFooter(finished)
            .setPostscript(postscript)
            .setFooterLength(finished.getSerializedSize())
            .setPostscriptLength(postscript.getSerializedSize())
            .build()
            .toByteArray();
    checkFooterSize(summed.length + Layout.TAIL_CHECKSUM_BYTES);
    // Messages that follow each other parse as one.
    byte[] ending =
        ByteBuffer.allocate(Layout.TAIL_CHECKSUM_BYTES + Long.BYTES)
            .put(
                Wire.FileTail.newBuilder()
                    .setChecksum(Slices.checksum(summed, 0, summed.length))
                    .build()
                    .toByteArray())
            .putLong(out.position())
            .array();
    out.writeUnsummed(summed, 0, summed.length);
    out.writeUnsummed(ending, 0, ending.length);
  }

  private void checkRowGroupSize(long bytes) throws IOException {
    if (bytes > Integer.MAX_VALUE - 64) {
      throw new IOException(
          fileName
              + ": a row group has "
              + bytes
              + " bytes, but the format allows less than 2 GiB");
    }
  }

  private void checkFooterSize(int bytes) throws IOException {
    if (bytes > Layout.MAX_FOOTER_BYTES) {
      throw new IOException(
          fileName
              + ": a footer has "
              + bytes
              + " bytes, but the limit is "
              + Layout.MAX_FOOTER_BYTES
              + ". Raise "
              + Settings.PIXEL_STRIDE.key()
              + " or write smaller files");
    }
  }
}
