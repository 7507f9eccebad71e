package io.pixelsdb.pixels.format.write;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays out row groups, their footers and the tail. */
final class FileAssembler {
  private final String fileName;
  private final ChunkOutput out;
  private final int pixelStride;
  private final Wire.Footer.Builder footer = Wire.Footer.newBuilder();
  private final List<StatisticsMerger> statistics = new ArrayList<>();
  private final long[] columnBytes;
  private long contentBytes;
  private int rowCount;

  FileAssembler(OutputFile file, Schema schema, WriteOptions options) {
    this.fileName = file.name();
    this.out = new ChunkOutput(file.stream());
    this.pixelStride = options.pixelStride();
    this.columnBytes = new long[schema.size()];
    for (Column column : schema.columns()) {
      footer.addTypes(WireTypes.toWire(column));
      statistics.add(new StatisticsMerger());
      // The statistic of no rows, so that an empty file has its typed messages too.
      Wire.ColumnStatistic.Builder empty =
          Wire.ColumnStatistic.newBuilder().setRowCount(0).setHasNull(false);
      ColumnWriter.create(column, options, new Meter()).encodePixel(empty);
      statistics.get(statistics.size() - 1).add(empty.build());
    }
    Optional.ofNullable(options.tableName()).ifPresent(footer::setTableName);
  }

  long bytesWritten() {
    return out.position();
  }

  /** Writes the finished pixels of the columns. */
  void writeRowGroup(ColumnWriter[] columns, int rows) throws IOException {
    Wire.RowGroupFooter.Builder groupFooter = Wire.RowGroupFooter.newBuilder();
    Wire.RowGroupStatistic.Builder groupStatistic = Wire.RowGroupStatistic.newBuilder();
    out.align();
    long start = out.position();
    for (int i = 0; i < columns.length; i++) {
      WrittenChunk chunk = columns[i].finishChunk(out);
      groupFooter.getIndexBuilder().addChunks(chunk.index.toByteString());
      groupFooter.getEncodingsBuilder().addChunks(chunk.encoding.toByteString());
      groupStatistic.addChunkStatistics(chunk.statistic.toByteString());
      statistics.get(i).add(chunk.statistic);
      columnBytes[i] += chunk.index.getLength();
    }
    out.align();
    long dataBytes = out.position() - start;
    if (dataBytes > Integer.MAX_VALUE - 64) {
      throw new IOException(
          fileName
              + ": a row group has "
              + dataBytes
              + " bytes, but the format allows less than 2 GiB");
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
        .addRowGroupStatistics(groupStatistic)
        .addRowGroupFooterChecksums(Slices.checksum(bytes, 0, bytes.length));
    out.writeUnsummed(bytes, bytes.length);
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
            .setVersion(Layout.VERSION)
            .setContentLength(contentBytes)
            .setRowCount(rowCount)
            .setCompression(0)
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
    out.writeUnsummed(summed, summed.length);
    out.writeUnsummed(ending, ending.length);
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
