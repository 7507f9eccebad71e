package io.pixelsdb.pixels.format;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** Changes the metadata of a file and mends its checksums, as a faulty writer would leave them. */
final class Forgery {
  private Forgery() {}

  /** Changes the first chunk of a file with one row group. */
  static MemoryFile ofFirstChunk(
      MemoryFile file, BiConsumer<Wire.ChunkIndex.Builder, Wire.ChunkEncoding.Builder> change)
      throws IOException {
    ByteString bytes = ByteString.copyFrom(file.bytes);
    int end = bytes.size() - Long.BYTES;
    Wire.FileTail.Builder tail =
        Wire.FileTail.parseFrom(
            bytes.substring((int) ByteBuffer.wrap(file.bytes).getLong(end), end))
            .toBuilder();
    Wire.RowGroupInformation.Builder place = tail.getFooterBuilder().getRowGroupsBuilder(0);
    int start = (int) place.getFooterOffset();
    Wire.RowGroupFooter.Builder footer =
        Wire.RowGroupFooter.parseFrom(bytes.substring(start, start + place.getFooterLength()))
            .toBuilder();

    Wire.ChunkIndex.Builder index =
        Wire.ChunkIndex.parseFrom(footer.getIndex().getChunks(0)).toBuilder();
    Wire.ChunkEncoding.Builder encoding =
        Wire.ChunkEncoding.parseFrom(footer.getEncodings().getChunks(0)).toBuilder();
    change.accept(index, encoding);
    footer.getIndexBuilder().setChunks(0, index.build().toByteString());
    footer.getEncodingsBuilder().setChunks(0, encoding.build().toByteString());

    ByteString newFooter = footer.build().toByteString();
    place.setFooterLength(newFooter.size());
    tail.getFooterBuilder().setRowGroupFooterChecksums(0, checksum(newFooter));
    ByteString summed = tail.clearChecksum().build().toByteString();
    ByteString content = bytes.substring(0, start).concat(newFooter);
    return MemoryFile.of(
        content
            .concat(summed)
            .concat(Wire.FileTail.newBuilder().setChecksum(checksum(summed)).build().toByteString())
            .concat(
                ByteString.copyFrom(
                    ByteBuffer.allocate(Long.BYTES).putLong(content.size()).array()))
            .toByteArray());
  }

  private static int checksum(ByteString bytes) {
    return Slices.checksum(bytes.toByteArray(), 0, bytes.size());
  }
}
