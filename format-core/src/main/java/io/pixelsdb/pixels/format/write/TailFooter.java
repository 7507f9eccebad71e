package io.pixelsdb.pixels.format.write;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Collects the footer in a file's tail. It is all that an idle writer holds, so it keeps each row
 * group's statistics as bytes, and makes the rest at the end.
 */
final class TailFooter {
  /** About the memory of a row group's place and checksum. In the file they take less. */
  private static final int PLACE_BYTES = 128;

  private final Schema schema;
  private final WriteOptions options;
  private final List<Wire.RowGroupInformation> places = new ArrayList<>();
  private final long[] columnBytes;

  // Messages that follow each other parse as one, so these are parts of the whole.
  private final List<ByteString> statisticParts = new ArrayList<>();
  private final Wire.Footer.Builder lastPart = Wire.Footer.newBuilder();

  private long statisticBytes;

  TailFooter(Schema schema, WriteOptions options) {
    this.schema = schema;
    this.options = options;
    this.columnBytes = new long[schema.tree().size()];
  }

  void addChunk(int node, int storedBytes) {
    columnBytes[node] += storedBytes;
  }

  void addRowGroup(Wire.RowGroupInformation place, Wire.RowGroupStatistic statistic, int checksum) {
    ByteString part =
        Wire.Footer.newBuilder()
            .addRowGroupStatistics(statistic.toByteString())
            .build()
            .toByteString();
    places.add(place);
    statisticParts.add(part);
    lastPart.addRowGroupFooterChecksums(checksum);
    statisticBytes += part.size();
  }

  int rowGroupCount() {
    return places.size();
  }

  /** The finished footer will be longer than this. */
  long statisticBytes() {
    return statisticBytes;
  }

  long heldBytes() {
    return statisticBytes + (long) places.size() * PLACE_BYTES;
  }

  /** Returns the footer's bytes, without copying those that it holds. */
  ByteString finish() throws IOException {
    ColumnTree tree = schema.tree();
    StatisticsMerger[] totals = totals();
    Wire.Footer.Builder firstPart = Wire.Footer.newBuilder().addAllRowGroups(places);
    for (int node = 0; node < totals.length; node++) {
      firstPart
          .addTypes(WireTypes.toWire(tree.column(node)))
          .addColumnStatistics(totals[node].finish().toByteString());
      lastPart.addColumnBytes(columnBytes[node]);
    }
    if (options.bucketing() != Bucketing.UNKNOWN) {
      lastPart.setBucketing(options.bucketing().number);
    }
    Optional.ofNullable(options.tableName()).ifPresent(lastPart::setTableName);
    return firstPart
        .build()
        .toByteString()
        .concat(ByteString.copyFrom(statisticParts))
        .concat(lastPart.build().toByteString());
  }

  private StatisticsMerger[] totals() throws IOException {
    StatisticsMerger[] totals = new StatisticsMerger[columnBytes.length];
    Arrays.setAll(totals, node -> new StatisticsMerger());
    for (ByteString part : statisticParts) {
      Wire.RowGroupStatistic group =
          Wire.RowGroupStatistic.parseFrom(Wire.Footer.parseFrom(part).getRowGroupStatistics(0));
      for (int node = 0; node < totals.length; node++) {
        totals[node].add(Wire.ColumnStatistic.parseFrom(group.getChunkStatistics(node)));
      }
    }
    if (statisticParts.isEmpty()) {
      // The statistic of no rows, so that an empty file has its typed messages too.
      for (ChunkWriter writer : ChunkWriter.createAll(schema.tree(), options, new Meter())) {
        Wire.ColumnStatistic.Builder empty =
            Wire.ColumnStatistic.newBuilder().setRowCount(0).setHasNull(false);
        writer.encodePixel(empty);
        totals[writer.node].add(empty.build());
      }
    }
    return totals;
  }
}
