package io.pixelsdb.pixels.format.internal.verify;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.metadata.Blocks;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.internal.metadata.Summary;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds one chunk's bytes against its checksums, and its values against all that is said of them.
 */
final class ChunkCheck {
  private static final int REQUEST_BYTES = 4 << 20;

  final ChunkMetadata chunk;
  private final FileMetadata metadata;
  private final int node;
  private final Statistics ofChunk;
  private final Statistics ofFile;
  private final Tally total = new Tally();

  ChunkCheck(InputFile file, FileMetadata metadata, int node, ChunkMetadata chunk)
      throws IOException {
    this.metadata = metadata;
    this.node = node;
    this.chunk = chunk;
    checkBlocks(file);
    this.ofChunk = chunk.statisticsWithBloomFilter(file);
    this.ofFile = metadata.statistics(node);
  }

  /** A scan verifies only the blocks that it needs, and even a full one does not need all. */
  private void checkBlocks(InputFile file) throws IOException {
    Blocks blocks = chunk.blocks();
    for (int block = 0; blocks.hasChecksums() && block < blocks.count(); ) {
      int start = blocks.storedOffset(block);
      int end = block + 1;
      while (end < blocks.count() && blocks.storedOffset(end) - start < REQUEST_BYTES) {
        end++;
      }
      byte[] bytes = new byte[blocks.storedOffset(end) - start];
      file.read(chunk.fileOffset() + start, bytes, 0, bytes.length);
      for (; block < end; block++) {
        chunk.verifyBlock(block, bytes, -start);
      }
    }
  }

  /** Checks rows [from, to), which lie in one pixel, and passes what they enclose to its checks. */
  void check(int pixel, Vector vector, int from, int to, ChunkCheck[] all)
      throws CorruptFileException {
    Tally tally = Tally.of(vector, from, to);
    checkBounds(tally, chunk.pixelStatistics(pixel), "pixel " + pixel);
    checkBounds(tally, ofChunk, "the chunk");
    checkBounds(tally, ofFile, "the file");
    total.add(tally);

    Predicate<Object> bloomFilter = ofChunk.membership();
    for (int row = from; bloomFilter != null && row < to; row++) {
      Object value = vector.stored(row);
      if (value != null && !bloomFilter.test(value)) {
        throw damage("its Bloom filter lacks a value of pixel " + pixel);
      }
    }
    for (int i = 0; i < vector.type().children().size(); i++) {
      NestedVector nested = (NestedVector) vector;
      all[metadata.schema().tree().child(node, i)].check(
          pixel, nested.child(i), nested.childRow(from), nested.childRow(to), all);
    }
  }

  private void checkBounds(Tally tally, Statistics claimed, String whose)
      throws CorruptFileException {
    String problem = null;
    if (tally.nullCount > 0 && !claimed.mayHaveNulls()) {
      problem = "deny its nulls";
    } else if (tally.valueCount > 0 && !claimed.mayHaveValues()) {
      problem = "say that all is null";
    } else if (Tally.isBelow(tally.minimum, lowerBound(claimed))) {
      problem = "have a minimum above one of its values";
    } else if (Tally.isBelow(claimed.maximum(), tally.maximum)) {
      problem = "have a maximum below one of its values";
    }
    if (problem != null) {
      throw damage("the statistics of " + whose + " " + problem);
    }
  }

  /** Other writers store the trailing spaces of a CHAR, which the reader takes off. */
  private @Nullable Object lowerBound(Statistics claimed) {
    return chunk.type().kind() == Type.Kind.CHAR && !metadata.hasWriterMark()
        ? null
        : claimed.minimum();
  }

  /** Checks the figures that answer an aggregate without a scan, which must be exact. */
  void finish() throws CorruptFileException {
    Summary summary = chunk.rowGroup().summary(node);
    Long values = summary.valueCount();
    // A summary counts from the table's rows, also for the elements of arrays.
    if (values != null && chunk.rowGroup().rowCount() - values != total.nullCount) {
      throw damage("its statistics miscount its " + total.nullCount + " nulls");
    } else if (total.valueCount == 0) {
      return;
    } else if (Tally.isBelow(summary.minimum(), total.minimum)
        || Tally.isBelow(total.maximum, summary.maximum())) {
      throw damage("its statistics have a minimum or maximum that is none of its values");
    }
    Long sum = summary.sum();
    if (sum != null && sum != total.sum) {
      throw damage("its statistics have the sum " + sum + ", but its values have " + total.sum);
    }
  }

  long valueCount() {
    return total.valueCount;
  }

  private CorruptFileException damage(String problem) {
    return chunk.damage(problem, null);
  }
}
