package io.pixelsdb.pixels.format.internal.metadata;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.InvalidProtocolBufferException;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.MalformedException;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Says where the chunks of a row group lie and how they are encoded. It serves one thread at a
 * time.
 */
public final class RowGroupFooter {
  private final RowGroup rowGroup;
  private final ColumnEntries indexes;
  private final ColumnEntries encodings;

  private final Map<Integer, ChunkMetadata> chunks = new HashMap<>();

  /** For each array and map that was needed so far, the rows of its children. */
  private final Map<Integer, PixelRows> elementRows = new HashMap<>();

  RowGroupFooter(RowGroup rowGroup, Wire.RowGroupFooterParts parts) throws IOException {
    this.rowGroup = rowGroup;
    this.indexes = ColumnEntries.of(parts.getIndex(), rowGroup.file.tree.size());
    this.encodings = ColumnEntries.of(parts.getEncodings(), rowGroup.file.tree.size());
  }

  /** Like {@link #chunk}, for a caller that asks once: the footer does not keep the answer. */
  public ChunkMetadata takeChunk(int column) throws IOException {
    ChunkMetadata chunk = chunk(column);
    chunks.remove(column);
    return chunk;
  }

  /** Parses the entry of one column, or of any other node of the file's {@link ColumnTree}. */
  public ChunkMetadata chunk(int column) throws IOException {
    ChunkMetadata chunk = chunks.get(column);
    if (chunk == null) {
      chunk = parse(column);
      chunks.put(column, chunk);
    }
    return chunk;
  }

  /** The length of a column's chunk, without the cost of parsing the statistics of its pixels. */
  long storedLength(int column) throws CorruptFileException {
    checkEntryCount(column);
    try {
      return Integer.toUnsignedLong(
          DiscardUnknownFieldsParser.wrap(Wire.ChunkLength.parser())
              .parseFrom(indexes.get(column))
              .getLength());
    } catch (InvalidProtocolBufferException e) {
      throw rowGroup.damage(column, "its index cannot be parsed", e);
    }
  }

  private void checkEntryCount(int column) throws CorruptFileException {
    if (indexes.isEmpty() || encodings.isEmpty()) {
      throw rowGroup.damage(
          column, "the row group's footer does not have one entry for each column", null);
    }
  }

  private ChunkMetadata parse(int column) throws IOException {
    checkEntryCount(column);
    try {
      Wire.ChunkIndex index = Wire.ChunkIndex.parseFrom(indexes.get(column));
      int pixels = rowGroup.pixelCount();
      check(
          index.getPixelStatisticsCount() == pixels && index.getPixelPositionsCount() == pixels,
          "its number of pixels does not fit the file's stride");
      return new ChunkMetadata(
          rowGroup,
          column,
          rowsOf(column),
          index,
          Wire.ChunkEncoding.parseFrom(encodings.get(column)));
    } catch (InvalidProtocolBufferException e) {
      throw rowGroup.damage(column, "its index cannot be parsed", e);
    } catch (MalformedException e) {
      throw rowGroup.damage(column, e.problem(), e);
    }
  }

  private PixelRows rowsOf(int column) throws IOException {
    ColumnTree tree = rowGroup.file.tree;
    if (!tree.isRepeated(column)) {
      return new PixelRows(
          IntStream.rangeClosed(0, rowGroup.pixelCount()).map(rowGroup::firstRowOf).toArray());
    }
    int parent = tree.parent(column);
    if (!tree.type(parent).isCollection()) {
      return rowsOf(parent);
    }
    PixelRows rows = elementRows.get(parent);
    if (rows == null) {
      rows = chunk(parent).elementRows();
      elementRows.put(parent, rows);
    }
    return rows;
  }
}
