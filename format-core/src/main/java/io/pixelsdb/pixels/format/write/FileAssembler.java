package io.pixelsdb.pixels.format.write;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.ChunkMessages;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** Lays out row groups, their footers and the tail, and holds them to the {@link Limits}. */
final class FileAssembler {
  private final String fileName;
  private final Schema schema;
  private final ChunkOutput out;
  private final int pixelStride;
  private final int codecNumber;
  private final TailFooter footer;
  private int version;
  private long contentBytes;
  private int rowCount;

  FileAssembler(OutputFile file, Schema schema, WriteOptions options) {
    BlockCodec codec = options.codec();
    this.fileName = file.name();
    this.schema = schema;
    this.out = new ChunkOutput(file.stream(), codec);
    this.pixelStride = options.pixelStride();
    boolean isNested = schema.columns().stream().anyMatch(column -> column.type().isNested());
    this.version = isNested || codec != null ? Layout.VERSION_2 : Layout.VERSION_1;
    this.codecNumber = codec == null ? 0 : codec.number();
    this.footer = new TailFooter(schema, options);
  }

  long bytesWritten() {
    return out.position();
  }

  /** The memory that it cannot free before the file is complete. */
  long heldBytes() {
    return footer.heldBytes();
  }

  /** Writes the finished pixels of a column. */
  void writeChunk(ChunkWriter column, RowGroupEntries group) throws IOException {
    ChunkMessages chunk = column.finishChunk(out);
    group.encodedBytes += out.chunkLength();
    addChunk(column.node, chunk, group);
  }

  /** Writes the bytes of another file's chunk and of its Bloom filter. */
  void copyChunk(
      int node, ChunkMessages source, byte[] stored, byte[] bloomFilter, RowGroupEntries group)
      throws IOException {
    out.align();
    Wire.ChunkIndex.Builder index = source.index.toBuilder().setOffset(out.position());
    out.writeUnsummed(stored, 0, stored.length);
    if (index.hasBloomFilter()) {
      index.getBloomFilterBuilder().setOffset(out.position());
      out.writeUnsummed(bloomFilter, 0, bloomFilter.length);
    }
    version = index.hasCodec() ? Layout.VERSION_2 : version;
    addChunk(node, new ChunkMessages(index.build(), source.encoding, source.statistic), group);
  }

  private void addChunk(int node, ChunkMessages chunk, RowGroupEntries group) throws IOException {
    group.set(node, chunk);
    footer.addChunk(node, chunk.index.getLength());
    if (Math.max(group.dataBytes, group.encodedBytes) > Limits.MAX_GROUP_BYTES) {
      throw new IOException(fileName + ": " + rowGroupTooLarge(schema.tree().path(node)));
    }
  }

  static String rowGroupTooLarge(String column) {
    return "Column '"
        + column
        + "' takes its row group past the limit of "
        + Limits.MAX_GROUP_BYTES
        + " bytes. A row cannot be divided among row groups";
  }

  /** Writes the footer of a row group whose chunks have been written. */
  void addRowGroup(RowGroupEntries group) throws IOException {
    checkRowCount((long) rowCount + group.rowCount);
    Wire.RowGroupFooter groupFooter = group.footer();
    checkFooterSize(groupFooter.getSerializedSize());
    byte[] bytes = groupFooter.toByteArray();
    out.align();
    footer.addRowGroup(
        Wire.RowGroupInformation.newBuilder()
            .setFooterOffset(out.position())
            .setFooterLength(bytes.length)
            .setDataLength((int) group.dataBytes)
            .setRowCount(group.rowCount)
            .build(),
        group.statistic(),
        Slices.checksum(bytes, 0, bytes.length));
    checkFooterSize(footer.statisticBytes());
    out.writeUnsummed(bytes, 0, bytes.length);
    contentBytes += group.dataBytes;
    rowCount += group.rowCount;
  }

  void writeTail() throws IOException {
    ByteString finished = footer.finish();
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
    // Messages that follow each other parse as one.
    Wire.FileTail afterFooter =
        Wire.FileTail.newBuilder()
            .setPostscript(postscript)
            .setFooterLength(finished.size())
            .setPostscriptLength(postscript.getSerializedSize())
            .build();
    checkFooterSize(
        (long) CodedOutputStream.computeBytesSize(Wire.FileTail.FOOTER_FIELD_NUMBER, finished)
            + afterFooter.getSerializedSize()
            + Layout.TAIL_CHECKSUM_BYTES);

    long offset = out.position();
    CRC32 checksum = new CRC32();
    CodedOutputStream summed =
        CodedOutputStream.newInstance(new CheckedOutputStream(out.unsummedStream(), checksum));
    summed.writeBytes(Wire.FileTail.FOOTER_FIELD_NUMBER, finished);
    afterFooter.writeTo(summed);
    summed.flush();
    byte[] ending =
        ByteBuffer.allocate(Layout.TAIL_CHECKSUM_BYTES + Long.BYTES)
            .put(
                Wire.FileTail.newBuilder()
                    .setChecksum((int) checksum.getValue())
                    .build()
                    .toByteArray())
            .putLong(offset)
            .array();
    out.writeUnsummed(ending, 0, ending.length);
  }

  void checkRowCount(long rows) throws IOException {
    if (rows > Limits.MAX_FILE_ROWS) {
      throw new IOException(
          fileName
              + ": a file can hold at most "
              + Limits.MAX_FILE_ROWS
              + " rows. Divide the rows among more files");
    }
  }

  private void checkFooterSize(long bytes) throws IOException {
    if (bytes > Limits.MAX_FOOTER_BYTES) {
      throw new IOException(
          fileName
              + ": with "
              + footer.rowGroupCount()
              + " row groups of "
              + schema.tree().size()
              + " columns, a footer passes the limit of "
              + Limits.MAX_FOOTER_BYTES
              + " bytes. Divide the rows among more files, or raise "
              + Settings.ROW_GROUP_BYTES.key());
    }
  }
}
