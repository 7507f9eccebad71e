package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.MalformedException;
import io.pixelsdb.pixels.format.internal.decode.Chunk;
import io.pixelsdb.pixels.format.internal.decode.ChunkCursor;
import io.pixelsdb.pixels.format.internal.decode.DictionaryPage;
import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.internal.decode.Scratch;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the values in the chunks of one column or field, in the reader's type. */
final class ColumnReader implements VectorReader {
  final ColumnBinding binding;
  private final Scratch scratch;

  private @Nullable Chunk chunk;
  private @Nullable ChunkCursor cursor;

  /** The converted entries of the current chunk's dictionary, once they were needed. */
  private @Nullable BytesVector entries;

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
    cursor = null;
    entries = null;
  }

  Statistics pixelStatistics(int pixel) throws IOException {
    return binding.statistics(column -> requireNonNull(chunk).metadata().pixelStatistics(pixel));
  }

  /** Whether the current chunk has a null. */
  boolean hasNulls() {
    return requireNonNull(chunk).metadata().hasNulls();
  }

  @Override
  public void read(RowWindow rows, Vector out) throws IOException {
    if (binding.isMissing()) {
      Arrays.fill(out.writableNulls(), true);
      return;
    }
    DictionaryPage dictionary = cursor().dictionary();
    if (dictionary != null) {
      lookUp(dictionary, readIntegers(rows), rows.size(), (BytesVector) out);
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

  private void lookUp(DictionaryPage dictionary, LongVector ids, int count, BytesVector out)
      throws IOException {
    if (entries != null || !dictionary.isWorthPicking(count)) {
      out.lookUp(entries(dictionary), ids, count);
      return;
    }
    try {
      dictionary.pick(ids, count, out);
    } catch (MalformedException e) {
      throw damage(e);
    }
    binding.conversion.apply(out, out, count);
  }

  /**
   * The converted entries of the current chunk's dictionary, if it has one of at most this size.
   * Some pixel must be loaded.
   */
  @Nullable BytesVector dictionary(int maxSize) throws IOException {
    DictionaryPage dictionary = cursor().dictionary();
    return dictionary == null || dictionary.size() > maxSize ? null : entries(dictionary);
  }

  private BytesVector entries(DictionaryPage dictionary) throws IOException {
    if (entries == null) {
      try {
        entries = dictionary.decodeAll();
      } catch (MalformedException e) {
        throw damage(e);
      }
      binding.conversion.apply(entries, entries, entries.capacity());
    }
    return entries;
  }

  private ChunkCursor cursor() throws IOException {
    if (cursor == null) {
      try {
        cursor = new ChunkCursor(requireNonNull(chunk), scratch);
      } catch (MalformedException e) {
        throw damage(e);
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
