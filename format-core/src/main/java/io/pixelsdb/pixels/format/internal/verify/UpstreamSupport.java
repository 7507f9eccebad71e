package io.pixelsdb.pixels.format.internal.verify;

import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.Encoding;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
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

  void consider(InputFile file, int node, ChunkMetadata chunk, long valueCount) throws IOException {
    if (metadata.version() > 1) {
      return;
    }
    String place = "column '" + metadata.schema().name(node) + "'";
    String obstacle = obstacle(file, chunk, valueCount);
    boolean plain = chunk.encoding() == Encoding.PLAIN;
    if (obstacle != null) {
      obstacles.putIfAbsent(obstacle, place);
    } else if (chunk.isEarlyLayout()) {
      caveats.putIfAbsent("it misreads other chunks of this early layout", place);
    } else if (plain && chunk.type().equals(Type.SMALLINT)) {
      caveats.putIfAbsent("its versions disagree on the width of a plain smallint", place);
    }
    hasEncodedChunk |= !plain;
    if (plain && plainSlices == null && chunk.type().storage() == Type.Storage.BYTES) {
      plainSlices = place;
    }
    if (plainSlices != null && hasEncodedChunk && metadata.rowGroups().size() > 1) {
      caveats.putIfAbsent(
          "its Trino connector can fail on plain text or binary beside encoded columns",
          plainSlices);
    }
  }

  private @Nullable String obstacle(InputFile file, ChunkMetadata chunk, long valueCount)
      throws IOException {
    int rows = chunk.rows().rowCount();
    boolean plain = chunk.encoding() == Encoding.PLAIN;
    long slots = chunk.isPadded() ? rows : valueCount;
    if (chunk.isEarlyLayout() && differsFromCurrentLayout(chunk, slots)) {
      return "the layout of its release 0.1.0";
    }
    switch (chunk.type().kind()) {
      case BOOLEAN:
        return valueCount == 0 && !chunk.isPadded()
            ? "booleans that are all null, without slots"
            : null;
      case SMALLINT:
        return plain && !endsAt(file, chunk, slots * Short.BYTES) ? "4-byte smallints" : null;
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

  /** Bits had another order, and text had runs of lengths in place of its starts. */
  private static boolean differsFromCurrentLayout(ChunkMetadata chunk, long slots) {
    boolean hasBits = chunk.type().equals(Type.BOOLEAN) || bitmapsEnd(chunk) > chunk.nullsOffset();
    boolean hasStarts =
        chunk.encoding() == Encoding.PLAIN
            && chunk.length() - bitmapsEnd(chunk) == (slots + 2) * Integer.BYTES;
    return (hasBits && chunk.byteOrder() == ByteOrder.LITTLE_ENDIAN)
        || (chunk.type().isText() && !hasStarts);
  }

  /** Whether only the zeros of alignment follow this offset in the value area. */
  private static boolean endsAt(InputFile file, ChunkMetadata chunk, long offset)
      throws IOException {
    if (!chunk.isValueAreaEnd(offset)) {
      return false;
    }
    byte[] rest = new byte[(int) (chunk.nullsOffset() - offset)];
    file.read(chunk.fileOffset() + offset, rest, 0, rest.length);
    return Arrays.equals(rest, new byte[rest.length]);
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
