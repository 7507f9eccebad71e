package io.pixelsdb.pixels.format.internal.metadata;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A range of rows, as the file's tail describes it. */
public final class RowGroup {
  final FileMetadata file;
  private final Wire.RowGroupInformation information;
  private final int index;
  private final long position;

  /** Found on first use; a race only finds them twice. */
  private volatile @Nullable ColumnEntries statistics;

  RowGroup(FileMetadata file, int index, long position) {
    this.file = file;
    this.information = file.footer.getRowGroups(index);
    this.index = index;
    this.position = position;
  }

  public int index() {
    return index;
  }

  public int rowCount() {
    return information.getRowCount();
  }

  public int pixelCount() {
    return rowCount() == 0 ? 0 : (rowCount() - 1) / file.pixelStride() + 1;
  }

  /** The first row of a pixel; for {@link #pixelCount}, the number of rows. */
  public int firstRowOf(int pixel) {
    return (int) Math.min((long) pixel * file.pixelStride(), rowCount());
  }

  public int pixelOf(int row) {
    return row / file.pixelStride();
  }

  /** The length of its chunks. */
  public long dataBytes() {
    return Integer.toUnsignedLong(information.getDataLength());
  }

  /**
   * The file offset whose split reads this row group. It is where the middle of the row group would
   * be if row groups lay one after another, so it also spreads those of a compacted file evenly.
   */
  public long position() {
    return position;
  }

  public Statistics statistics(int column) throws CorruptFileException {
    return file.statistics(statisticMessage(column), column, rowCount());
  }

  public Summary summary(int column) throws CorruptFileException {
    Wire.ColumnStatistic message = statisticMessage(column);
    return message.hasRowCount()
        ? Summary.of(
            message, statistics(column), file.tree.chunkType(column), file.marked, rowCount())
        : Summary.UNKNOWN;
  }

  Wire.ColumnStatistic statisticMessage(int column) throws CorruptFileException {
    ColumnEntries entries = statistics;
    if (entries == null) {
      try {
        entries =
            file.footer.getRowGroupStatisticsCount() == file.footer.getRowGroupsCount()
                ? ColumnEntries.of(file.footer.getRowGroupStatistics(index), file.tree.size())
                : ColumnEntries.NONE;
      } catch (IOException e) {
        throw damage(column, "its statistics cannot be parsed", e);
      }
      statistics = entries;
    }
    return file.message(entries.isEmpty() ? ByteString.EMPTY : entries.get(column), column);
  }

  public long footerOffset() {
    return information.getFooterOffset();
  }

  public int footerBytes() {
    return information.getFooterLength();
  }

  public RowGroupFooter readFooter(InputFile input) throws IOException {
    byte[] bytes = new byte[footerBytes()];
    input.read(footerOffset(), bytes, 0, bytes.length);
    return parseFooter(bytes);
  }

  public RowGroupFooter parseFooter(byte[] bytes) throws IOException {
    String what = "the footer of row group " + index;
    if (file.marked
        && Slices.checksum(bytes, 0, bytes.length)
            != file.footer.getRowGroupFooterChecksums(index)) {
      throw new CorruptFileException(file.fileName, what + " fails its checksum");
    }
    try {
      return new RowGroupFooter(
          this, ColumnEntries.parseInPlace(Wire.RowGroupFooterParts.parser(), bytes));
    } catch (IOException e) {
      throw new CorruptFileException(file.fileName, what + " cannot be parsed", e);
    }
  }

  /** Returns the error for damage in one of its chunks. */
  public CorruptFileException damage(int column, String problem, @Nullable Throwable cause) {
    return new CorruptFileException(file.fileName, place(column) + ": " + problem, cause);
  }

  String place(int column) {
    return "row group " + index + ", column '" + file.tree.path(column) + "'";
  }
}
