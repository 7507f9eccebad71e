package io.pixelsdb.pixels.cli.meta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A column, or something nested in one, summed over a file's row groups. */
final class NodeReport {
  final String name;
  final String path;
  final Type type;
  final int depth;
  final Set<String> encodings = new TreeSet<>();
  final Set<String> codecs = new TreeSet<>();

  /** Bounds as the objects that {@link Values} lists; for an array or map, of its length. */
  final @Nullable Object minimum;

  final @Nullable Object maximum;

  boolean hasBloomFilter;
  long bytes;
  long uncompressedBytes;

  /** Its values, nulls included. */
  long count;

  /** Null if the file does not say. */
  @Nullable Long nullCount = 0L;

  private final int node;

  NodeReport(FileMetadata metadata, int node, int depth) throws IOException {
    ColumnTree tree = metadata.schema().tree();
    this.node = node;
    this.name = tree.column(node).name();
    this.path = tree.path(node);
    this.type = tree.type(node);
    this.depth = depth;
    Statistics statistics =
        type.kind() == Type.Kind.STRUCT ? Statistics.UNKNOWN : metadata.statistics(node);
    this.minimum = value(statistics.minimum(), tree.chunkType(node));
    this.maximum = value(statistics.maximum(), tree.chunkType(node));
  }

  void add(RowGroupFooter footer) throws IOException {
    ChunkMetadata chunk = footer.chunk(node);
    encodings.add(chunk.hasEntryPerValue() ? "entry per value" : label(chunk.encoding()));
    if (chunk.codec() != null) {
      codecs.add(label(chunk.codec()));
    }
    hasBloomFilter |= chunk.hasBloomFilter();
    bytes += chunk.storedLength();
    uncompressedBytes += chunk.length();
    count += chunk.rows().rowCount();
    // A summary counts from the table's rows, also for the elements of arrays.
    Long values = chunk.rowGroup().summary(node).valueCount();
    if (values == null || nullCount == null) {
      nullCount = null;
    } else {
      nullCount += chunk.rowGroup().rowCount() - values;
    }
  }

  private static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static @Nullable Object value(@Nullable Object bound, Type type) {
    return switch (bound) {
      case Long stored -> Values.fromLong(type, stored);
      case BigInteger unscaled -> new BigDecimal(unscaled, type.scale());
      case byte[] text -> new String(text, UTF_8);
      case Double number when type.equals(Type.FLOAT) -> number.floatValue();
      case null, default -> bound;
    };
  }
}
