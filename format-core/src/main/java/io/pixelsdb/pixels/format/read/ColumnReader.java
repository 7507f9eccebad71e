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
import org.jspecify.annotations.Nullable;

/** Gives the values of one column of a scan, in the reader's type, one row group after another. */
final class ColumnReader {
  final ColumnBinding binding;
  private final Scratch scratch;

  private @Nullable Chunk chunk;
  private @Nullable ChunkCursor cursor;

  /** Holds ids, or stored values, on their way to a vector of another class. */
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
    cursor = null;
  }

  Statistics pixelStatistics(int pixel) throws IOException {
    return binding.statistics(column -> requireNonNull(chunk).metadata().pixelStatistics(pixel));
  }

  /** Reads rows whose pixels are loaded. */
  void read(RowWindow rows, Vector out) throws IOException {
    if (binding.isMissing()) {
      Arrays.fill(out.writableNulls(), true);
      return;
    }
    BytesVector dictionary = dictionary();
    if (dictionary != null) {
      ((BytesVector) out).lookUp(dictionary, readIds(rows), rows.size());
      return;
    }
    boolean staged = binding.storedType.storage() != out.type().storage();
    Vector stored = staged ? staging(binding.storedType, rows.size()) : out;
    try {
      requireNonNull(cursor).read(rows, stored);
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
    return cursor.dictionary();
  }

  /** Reads places in the {@link #dictionary}, into a vector that the next read reuses. */
  LongVector readIds(RowWindow rows) throws IOException {
    LongVector ids = (LongVector) staging(Type.INT, rows.size());
    try {
      requireNonNull(cursor).read(rows, ids);
    } catch (MalformedException e) {
      throw damage(e);
    }
    return ids;
  }

  private Vector staging(Type type, int rowCount) {
    if (staging == null || staging.capacity() < rowCount) {
      staging = Vector.allocate(type, rowCount);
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
