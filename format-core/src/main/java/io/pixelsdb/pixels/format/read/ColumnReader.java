package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.MalformedException;
import io.pixelsdb.pixels.format.internal.decode.Chunk;
import io.pixelsdb.pixels.format.internal.decode.ChunkCursor;
import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.internal.decode.Scratch;
import io.pixelsdb.pixels.format.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the values in the chunks of one column or field, in the reader's type. */
final class ColumnReader implements VectorReader {
  final ColumnBinding binding;
  private final Scratch scratch;

  private @Nullable Chunk chunk;
  private @Nullable ChunkCursor cursor;
  private boolean hasNulls;

  /** Holds ids, lengths or stored values, on their way to a vector of another class. */
  private @Nullable Vector staging;

  ColumnReader(ColumnBinding binding, Scratch scratch) {
    this.binding = binding;
    this.scratch = scratch;
  }

  /** The current chunk; null if the file lacks the column. */
  @Nullable Chunk chunk() {
    return chunk;
  }

  void moveTo(Chunk next) {
    chunk = next;
    hasNulls =
        IntStream.range(0, next.metadata().rows().pixelCount())
            .anyMatch(next.metadata()::hasNullBitmap);
    cursor = null;
  }

  Statistics pixelStatistics(int pixel) throws IOException {
    return binding.statistics(column -> requireNonNull(chunk).metadata().pixelStatistics(pixel));
  }

  /** Whether the current chunk has a null. */
  boolean hasNulls() {
    return hasNulls;
  }

  @Override
  public void read(RowWindow rows, Vector out) throws IOException {
    if (binding.isMissing()) {
      Arrays.fill(out.writableNulls(), true);
      return;
    }
    BytesVector dictionary = dictionary();
    if (dictionary != null) {
      ((BytesVector) out).lookUp(dictionary, readIntegers(rows), rows.size());
      return;
    }
    boolean staged = binding.storedType.storage() != out.type().storage();
    Vector stored = staged ? staging(binding.storedType, rows.size()) : out;
    try {
      cursor().read(rows, stored);
      if (staged) {
        out.copyNulls(stored, rows.size());
      }
      binding.conversion.apply(stored, out, rows.size());
    } catch (MalformedException | ArithmeticException e) {
      throw damage(e);
    }
  }

  /**
   * The converted entries of the current chunk's dictionary, if it has one. Some pixel must be
   * loaded.
   */
  @Nullable BytesVector dictionary() throws IOException {
    return cursor().dictionary();
  }

  private ChunkCursor cursor() throws IOException {
    if (cursor == null) {
      try {
        cursor = new ChunkCursor(requireNonNull(chunk), scratch);
      } catch (MalformedException e) {
        throw damage(e);
      }
      BytesVector entries = cursor.dictionary();
      if (entries != null) {
        binding.conversion.apply(entries, entries, entries.capacity());
      }
    }
    return cursor;
  }

  /**
   * Reads lengths, or places in the {@link #dictionary}, into a vector that the next read reuses.
   */
  LongVector readIntegers(RowWindow rows) throws IOException {
    LongVector ids = (LongVector) staging(Type.INT, rows.size());
    try {
      cursor().read(rows, ids);
    } catch (MalformedException e) {
      throw damage(e);
    }
    return ids;
  }

  private Vector staging(Type type, int rowCount) {
    if (staging == null || staging.capacity() < rowCount) {
      staging = Vector.allocate(type, staging == null ? rowCount : rowCount + rowCount / 4);
    }
    return staging;
  }

  private CorruptFileException damage(RuntimeException cause) {
    String problem =
        cause instanceof MalformedException
            ? ((MalformedException) cause).problem()
            : "a value is out of range";
    return requireNonNull(chunk).metadata().damage(problem, cause);
  }
}
