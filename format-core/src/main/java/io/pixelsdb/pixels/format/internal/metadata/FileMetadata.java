package io.pixelsdb.pixels.format.internal.metadata;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The tail of a file. */
public final class FileMetadata {
  /**
   * No encoding of version 1 packs more rows into a byte, so a larger count is refused before it
   * costs memory.
   */
  private static final int MAX_ROWS_PER_BYTE = 128;

  final String fileName;
  final Wire.Footer footer;
  final long tailOffset;
  final boolean marked;
  final ColumnTree tree;
  private final int version;
  private final int codecLabel;
  final StatisticsParser statisticsParser;
  private final int pixelStride;
  private final Schema schema;
  private final List<RowGroup> rowGroups;
  private final long rowCount;

  private FileMetadata(String fileName, Wire.FileTail tail, long tailOffset) throws IOException {
    this.fileName = fileName;
    this.footer = tail.getFooter();
    this.tailOffset = tailOffset;
    this.marked = tail.getPostscript().getWriterMark().equals(Layout.WRITER_MARK);
    this.statisticsParser = new StatisticsParser(marked);
    this.pixelStride = tail.getPostscript().getPixelStride();
    require(pixelStride > 0, "the pixel stride is " + pixelStride);

    this.version = tail.getPostscript().getVersion() == Layout.VERSION_1 ? 1 : 2;
    this.codecLabel = version == 1 ? 0 : tail.getPostscript().getCompression();
    require(marked || version == 1, "it lacks the writer mark that version 2 needs");
    this.schema = WireTypes.fromWire(fileName, footer.getTypesList(), version > 1);
    require(schema.size() > 0, "it has no columns");
    try {
      this.tree = schema.tree();
    } catch (IllegalArgumentException e) {
      throw new CorruptFileException(fileName, String.valueOf(e.getMessage()), e);
    }

    this.rowGroups = Collections.unmodifiableList(parseRowGroups());
    this.rowCount = rowGroups.stream().mapToLong(RowGroup::rowCount).sum();
    long claimedRows = Integer.toUnsignedLong(tail.getPostscript().getRowCount());
    require(
        claimedRows == rowCount,
        "it claims " + claimedRows + " rows, but its row groups hold " + rowCount);
    require(
        version > 1 || rowCount <= tailOffset * MAX_ROWS_PER_BYTE,
        "it is too short for " + rowCount + " rows");
  }

  public static FileMetadata read(InputFile file) throws IOException {
    TailReader reader = new TailReader(file);
    return new FileMetadata(file.name(), reader.tail, reader.offset);
  }

  private List<RowGroup> parseRowGroups() throws CorruptFileException {
    require(
        !marked || footer.getRowGroupFooterChecksumsCount() == footer.getRowGroupsCount(),
        "row group checksums are missing");
    double totalBytes = footer.getRowGroupsList().stream().mapToDouble(FileMetadata::weight).sum();
    List<RowGroup> groups = new ArrayList<>();
    double bytesBefore = 0;
    long position = -1;
    for (Wire.RowGroupInformation information : footer.getRowGroupsList()) {
      long footerOffset = information.getFooterOffset();
      require(
          information.getRowCount() >= 0
              && footerOffset >= 0
              && information.getFooterLength() >= 0
              && footerOffset <= tailOffset - information.getFooterLength(),
          "row group " + groups.size() + " lies outside the file");
      require(
          version == 1 || information.getRowCount() <= Limits.MAX_GROUP_ROWS,
          "row group " + groups.size() + " claims " + information.getRowCount() + " rows");
      TailReader.checkFooterSize(
          fileName, information.getFooterLength(), "the footer of row group " + groups.size());
      double middle = (bytesBefore + weight(information) / 2) / totalBytes;
      position = Math.max(position + 1, (long) (middle * (double) tailOffset));
      groups.add(new RowGroup(this, groups.size(), position));
      bytesBefore += weight(information);
    }
    return groups;
  }

  private static double weight(Wire.RowGroupInformation information) {
    return Integer.toUnsignedLong(information.getDataLength()) + 1.0;
  }

  public String fileName() {
    return fileName;
  }

  /** 1, which upstream reads too, or 2 for a file with nested types or compression. */
  public int version() {
    return version;
  }

  /** Whether its statistics are true, and all of it is under checksums. */
  public boolean hasWriterMark() {
    return marked;
  }

  /** The value of {@code pixels.compression} that it was written with. */
  public String compression() {
    return BlockCodec.withNumber(codecLabel)
        .map(codec -> codec.name().toLowerCase(Locale.ROOT))
        .orElse("none");
  }

  /** Of the table that it was written to. */
  public Bucketing bucketing() {
    return Arrays.stream(Bucketing.values())
        .filter(kind -> kind.number == footer.getBucketing())
        .findAny()
        .orElse(Bucketing.UNKNOWN);
  }

  /** The columns, without upstream's hidden one. */
  public Schema schema() {
    return schema;
  }

  public long rowCount() {
    return rowCount;
  }

  /** The rows in a pixel. */
  public int pixelStride() {
    return pixelStride;
  }

  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  /** The table that the file was written to, if any. */
  public Optional<String> tableName() {
    return footer.hasTableName() ? Optional.of(footer.getTableName()) : Optional.empty();
  }

  public Statistics statistics(int column) throws CorruptFileException {
    ByteString bytes =
        footer.getColumnStatisticsCount() == tree.size()
            ? footer.getColumnStatistics(column)
            : ByteString.EMPTY;
    return statistics(message(bytes, column), column, rowCount);
  }

  /**
   * Returns the part of the file's data, from 0 to 1, that these columns take. For a file of
   * another writer it is judged by the first row group.
   */
  public double share(InputFile file, Collection<Integer> columns) throws IOException {
    long[] bytes = new long[tree.size()];
    if (footer.getColumnBytesCount() == bytes.length) {
      Arrays.setAll(
          bytes, column -> Math.max(0, Math.min(tailOffset, footer.getColumnBytes(column))));
    } else if (!rowGroups.isEmpty()) {
      RowGroupFooter first = rowGroups.get(0).readFooter(file);
      for (int column = 0; column < bytes.length; column++) {
        bytes[column] = first.storedLength(column);
      }
    }
    return columns.stream().mapToDouble(column -> (double) bytes[column]).sum()
        / (double) Math.max(1, Arrays.stream(bytes).sum());
  }

  Statistics statistics(Wire.ColumnStatistic message, int column, long rows) {
    return statisticsParser.parse(
        message,
        tree.chunkType(column),
        StatisticsParser.Level.CHUNK_OR_FILE,
        tree.isRepeated(column) ? message.getRowCount() : rows);
  }

  /** No bytes give a message that says nothing. */
  Wire.ColumnStatistic message(ByteString bytes, int column) throws CorruptFileException {
    try {
      return Wire.ColumnStatistic.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new CorruptFileException(
          fileName, "the statistics of column '" + tree.path(column) + "' cannot be parsed", e);
    }
  }

  private void require(boolean condition, String problem) throws CorruptFileException {
    if (!condition) {
      throw new CorruptFileException(fileName, problem);
    }
  }
}
