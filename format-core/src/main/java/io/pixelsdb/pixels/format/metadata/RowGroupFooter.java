package io.pixelsdb.pixels.format.metadata;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pixelsdb.pixels.format.internal.codec.MalformedException;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.io.IOException;

/** Says where the chunks of a row group lie and how they are encoded. */
public final class RowGroupFooter {
  private final RowGroup rowGroup;
  private final Wire.RowGroupFooter message;

  RowGroupFooter(RowGroup rowGroup, Wire.RowGroupFooter message) {
    this.rowGroup = rowGroup;
    this.message = message;
  }

  /** Parses the entry of one column. */
  public ChunkMetadata chunk(int column) throws IOException {
    try {
      int columnCount = rowGroup.file.schema().size();
      check(
          message.getIndex().getChunksCount() == columnCount
              && message.getEncodings().getChunksCount() == columnCount,
          "the row group's footer does not have one entry for each column");
      return new ChunkMetadata(
          rowGroup,
          column,
          Wire.ChunkIndex.parseFrom(message.getIndex().getChunks(column)),
          Wire.ChunkEncoding.parseFrom(message.getEncodings().getChunks(column)));
    } catch (InvalidProtocolBufferException e) {
      throw rowGroup.damage(column, "its index cannot be parsed", e);
    } catch (MalformedException e) {
      throw rowGroup.damage(column, e.problem(), e);
    }
  }
}
