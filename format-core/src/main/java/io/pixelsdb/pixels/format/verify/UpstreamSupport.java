package io.pixelsdb.pixels.format.verify;

import io.pixelsdb.pixels.format.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.metadata.Encoding;
import io.pixelsdb.pixels.format.metadata.FileMetadata;
import io.pixelsdb.pixels.format.metadata.RowGroup;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
/** Whether the current Java reader of the PixelsDB project returns a file's rows. */
public final class UpstreamSupport {
  private final FileMetadata metadata;

  /** Each reason, with the first place that it was found in. */
  private final Map<String, String> obstacles = new LinkedHashMap<>();

  private final Map<String, String> caveats = new LinkedHashMap<>();
  private @Nullable String plainSlices;
  private boolean hasEncodedChunk;

  UpstreamSupport(FileMetadata metadata) {
    this.metadata = metadata;
    Schema schema = metadata.schema();
    if (metadata.version() > 1) {
      boolean nested = schema.tree().size() > schema.size();
      obstacles.put("format version 2", nested ? "nested types" : "compression");
    }
    for (Column column : schema.columns()) {
      if (schema.find(column.name()).size() > 1) {
        obstacles.putIfAbsent("names that differ only in case", "column '" + column.name() + "'");
      }
    }
    for (RowGroup group : metadata.rowGroups()) {
      if (group.rowCount() == 0) {
        obstacles.putIfAbsent("an empty row group", "row group " + group.index());
      }
    }
  }

  void consider(int node, ChunkMetadata chunk, long valueCount) {
    if (metadata.version() > 1) {
      return;
    }
    String place = "column '" + metadata.schema().name(node) + "'";
    String obstacle = obstacle(chunk, valueCount);
    boolean plain = chunk.encoding() == Encoding.PLAIN;
    if (obstacle != null) {
      obstacles.putIfAbsent(obstacle, place);
    } else if (plain && chunk.type().equals(Type.SMALLINT)) {
      caveats.putIfAbsent("its versions disagree on the width of a plain smallint", place);
    }
    hasEncodedChunk |= !plain;
    if (plain && plainSlices == null && chunk.type().storage() == Type.Storage.BYTES) {
      plainSlices = place;
    }
    if (plainSlices != null && hasEncodedChunk && metadata.rowGroups().size() > 1) {
      caveats.putIfAbsent(
          "its Trino connector can fail on plain text or binary beside encoded columns", plainSlices);
    }
  }

  private @Nullable String obstacle(ChunkMetadata chunk, long valueCount) {
    int rows = chunk.rows().rowCount();
    boolean plain = chunk.encoding() == Encoding.PLAIN;
    if (chunk.isEarlyLayout()) {
      return "the layout of its release 0.1.0";
    }
    switch (chunk.type().kind()) {
      case BOOLEAN:
        return valueCount == 0 && !chunk.isPadded() ? "booleans that are all null, without slots" : null;
      case SMALLINT:
        long slots = chunk.isPadded() ? rows : valueCount;
        return plain && !chunk.isValueAreaEnd(slots * Short.BYTES) ? "4-byte smallints" : null;
      case BINARY:
        return chunk.length() - bitmapsEnd(chunk) < 2 * Integer.BYTES
            ? "the earlier layout of binary values"
            : null;
      case VECTOR:
        boolean misreadsNulls =
            (chunk.claimsPadding() && !chunk.isPadded()) || metadata.pixelStride() % Byte.SIZE != 0;
        return valueCount < rows && misreadsNulls ? "null vectors" : null;
      default:
        return null;
    }
  }

  private static long bitmapsEnd(ChunkMetadata chunk) {
    long end = chunk.nullsOffset();
    for (int pixel = 0; pixel < chunk.rows().pixelCount(); pixel++) {
      end += chunk.hasNullBitmap(pixel) ? (chunk.rows().rowsIn(pixel) + 7) / 8 : 0;
    }
    return end;
  }

  public boolean canRead() {
    return obstacles.isEmpty();
  }

  /** What makes it refuse or misread the file, such as "format version 2 (compression)". */
  public List<String> obstacles() {
    return describe(obstacles);
  }

  /** What troubles only some of its versions or connectors. */
  public List<String> caveats() {
    return describe(caveats);
  }

  private static List<String> describe(Map<String, String> reasons) {
    List<String> lines = new ArrayList<>();
    reasons.forEach((reason, place) -> lines.add(reason + " (" + place + ")"));
    return lines;
  }
}
