package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.schema.Type;

/** Finds how many rows of a row group make a batch, by the size of its average row. */
final class BatchSize {
  /** The values of all columns together. */
  static final int MAX_VALUES = 1 << 21;

  /** The elements of one array or map. */
  private static final int MAX_ELEMENTS = 1 << 15;

  /**
   * Text costs a batch nothing, but an engine's operators copy or compute a batch of it at once.
   */
  private static final int MAX_TEXT_BYTES = 16 << 20;

  private final int rowCount;
  private long values;
  private long mostElements;
  private double textBytes;

  BatchSize(int rowCount) {
    this.rowCount = rowCount;
  }

  /** Takes a chunk whose values go into the batches. */
  void add(ChunkMetadata chunk) {
    int count = chunk.rows().rowCount();
    values += count;
    mostElements = Math.max(mostElements, count > rowCount ? count : 0);
    textBytes += chunk.type().storage() == Type.Storage.BYTES ? textBytes(chunk, count) : 0;
  }

  /** With each value of a dictionary counted as often as it is used. */
  private static double textBytes(ChunkMetadata chunk, int count) {
    int entries = chunk.dictionarySize().orElse(0);
    if (entries <= 0 || chunk.hasEntryPerValue()) {
      return chunk.length();
    }
    long bitmapBytes = count / 8L + chunk.rows().pixelCount();
    return (double) Math.max(0, chunk.length() - chunk.nullsOffset() - bitmapBytes)
        / entries
        * count;
  }

  int rows() {
    double batches =
        Math.max(
            textBytes / MAX_TEXT_BYTES,
            Math.max((double) values / MAX_VALUES, (double) mostElements / MAX_ELEMENTS));
    return batches <= 1 ? Integer.MAX_VALUE : (int) Math.max(1, rowCount / batches);
  }
}
