package io.pixelsdb.pixels.format;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A file in parts, which can be changed and put together with valid checksums. */
final class ForgedFile {
  /** The chunks, where they were. The old footers among them are dead bytes. */
  final byte[] content;

  final Wire.FileTail.Builder tail;
  final List<Wire.RowGroupFooter.Builder> footers = new ArrayList<>();

  ForgedFile(byte[] bytes) throws IOException {
    int end = bytes.length - Long.BYTES;
    int start = (int) ByteBuffer.wrap(bytes).getLong(end);
    content = Arrays.copyOf(bytes, start);
    tail = Wire.FileTail.newBuilder().mergeFrom(bytes, start, end - start);
    for (Wire.RowGroupInformation group : tail.getFooter().getRowGroupsList()) {
      footers.add(
          Wire.RowGroupFooter.newBuilder()
              .mergeFrom(bytes, (int) group.getFooterOffset(), group.getFooterLength()));
    }
  }

  void changeIndex(int group, int column, Consumer<Wire.ChunkIndex.Builder> change)
      throws IOException {
    Wire.RowGroupIndex.Builder all = footers.get(group).getIndexBuilder();
    all.setChunks(column, changed(Wire.ChunkIndex.newBuilder(), all.getChunks(column), change));
  }

  void changeEncoding(int group, int column, Consumer<Wire.ChunkEncoding.Builder> change)
      throws IOException {
    Wire.RowGroupEncoding.Builder all = footers.get(group).getEncodingsBuilder();
    all.setChunks(column, changed(Wire.ChunkEncoding.newBuilder(), all.getChunks(column), change));
  }

  static <B extends Message.Builder> ByteString changed(
      B empty, ByteString message, Consumer<? super B> change) throws IOException {
    empty.mergeFrom(message);
    change.accept(empty);
    return empty.build().toByteString();
  }

  /** Makes the checksums of a chunk fit the bytes that its index now points at. */
  void mendChunk(int group, int column) throws IOException {
    changeIndex(
        group,
        column,
        index -> {
          long start = index.getOffset();
          for (int block = 0; block < index.getBlockChecksumsCount(); block++) {
            long length =
                block < index.getStoredBlockLengthsCount()
                    ? index.getStoredBlockLengths(block)
                    : Math.min(
                        index.getChecksumBlockBytes(),
                        index.getOffset() + index.getLength() - start);
            index.setBlockChecksums(block, checksum(start, length));
            start += length;
          }
          if (index.hasBloomFilter()) {
            Wire.BloomFilter.Builder filter = index.getBloomFilterBuilder();
            filter.setChecksum(checksum(filter.getOffset(), filter.getLength()));
          }
        });
  }

  private int checksum(long start, long length) {
    return start < 0 || length < 0 || start > content.length - length
        ? 0
        : Slices.checksum(content, (int) start, (int) length);
  }

  /** Takes a last change to the tail, once that says where the footers lie. */
  MemoryFile assemble(Consumer<Wire.FileTail.Builder> lastChange) {
    ByteString bytes = ByteString.copyFrom(content);
    Wire.Footer.Builder footer = tail.getFooterBuilder().clearRowGroupFooterChecksums();
    boolean isMarked = tail.getPostscript().hasWriterMark();
    for (int group = 0; group < footers.size(); group++) {
      ByteString message = footers.get(group).build().toByteString();
      footer
          .getRowGroupsBuilder(group)
          .setFooterOffset(bytes.size())
          .setFooterLength(message.size());
      if (isMarked) {
        footer.addRowGroupFooterChecksums(checksum(message));
      }
      bytes = bytes.concat(message);
    }
    lastChange.accept(tail);
    ByteString summed = tail.clearChecksum().build().toByteString();
    return MemoryFile.of(
        bytes
            .concat(summed)
            .concat(
                isMarked
                    ? Wire.FileTail.newBuilder()
                        .setChecksum(checksum(summed))
                        .build()
                        .toByteString()
                    : ByteString.EMPTY)
            .concat(
                ByteString.copyFrom(ByteBuffer.allocate(Long.BYTES).putLong(bytes.size()).array()))
            .toByteArray());
  }

  private static int checksum(ByteString bytes) {
    return Slices.checksum(bytes.toByteArray(), 0, bytes.size());
  }

  /** Changes the first chunk of a file, as a faulty writer might have left it. */
  static MemoryFile ofFirstChunk(
      MemoryFile file, BiConsumer<Wire.ChunkIndex.Builder, Wire.ChunkEncoding.Builder> change)
      throws IOException {
    ForgedFile forged = new ForgedFile(file.bytes);
    Wire.RowGroupEncoding.Builder encodings = forged.footers.get(0).getEncodingsBuilder();
    Wire.ChunkEncoding.Builder encoding =
        Wire.ChunkEncoding.parseFrom(encodings.getChunks(0)).toBuilder();
    forged.changeIndex(0, 0, index -> change.accept(index, encoding));
    encodings.setChunks(0, encoding.build().toByteString());
    return forged.assemble(tail -> {});
  }
}
