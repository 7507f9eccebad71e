package io.pixelsdb.pixels.format.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.schema.Type;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** UTF-8 text or binary values, as slices of one array that the vector does not own. */
public final class BytesVector extends Vector {
  private final int[] starts;
  private final int[] lengths;
  private byte[] data = {};
  private @Nullable BytesVector dictionary;
  private long[] ids = {};

  /** Wraps the caller's arrays, of which {@code nulls} must be all false. */
  public BytesVector(Type type, boolean[] nulls, int[] starts, int[] lengths) {
    super(type, nulls);
    this.starts = starts;
    this.lengths = lengths;
  }

  public byte[] data() {
    return data;
  }

  public void setData(byte[] data) {
    this.data = data;
    this.dictionary = null;
  }

  /** The dictionary that the current values were looked up in, if any. Each chunk has its own. */
  public @Nullable BytesVector dictionary() {
    return dictionary;
  }

  /** With a {@link #dictionary}, each row's place in it. */
  public long[] ids() {
    return ids;
  }

  /** If these rows lie one right after another, empty ones aside, returns their end; else -1. */
  public int endOfAdjacent(int first, int count) {
    int end = -1;
    for (int row = first; row < first + count; row++) {
      if (lengths[row] > 0) {
        if (starts[row] != end && end >= 0) {
          return -1;
        }
        end = starts[row] + lengths[row];
      }
    }
    return end;
  }

  /** Whether the first {@code count} rows have only ASCII characters. */
  public boolean isAscii(int count) {
    ByteBuffer text = Slices.view(data);
    int end = endOfAdjacent(0, count);
    for (int row = 0; row < count; row++) {
      if (lengths[row] > 0 && end >= 0) {
        return Slices.isAscii(text, starts[row], end);
      } else if (!Slices.isAscii(text, starts[row], starts[row] + lengths[row])) {
        return false;
      }
    }
    return true;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  @Override
  public long variableBytes(int from, int to) {
    long bytes = 0;
    for (int row = from; row < to; row++) {
      bytes += lengths[row];
    }
    return bytes;
  }

  /** Sets the first {@code count} rows to the entries that the ids name, with the ids' nulls. */
  public void lookUp(BytesVector dictionary, LongVector ids, int count) {
    copyNulls(ids, count);
    data = dictionary.data;
    long[] places = ids.values();
    this.dictionary = dictionary;
    this.ids = places;
    for (int i = 0; i < count; i++) {
      starts[i] = dictionary.starts[(int) places[i]];
      lengths[i] = dictionary.lengths[(int) places[i]];
    }
  }

  @Override
  public void spread(int offset, int rowCount, int valueCount) {
    int from = offset + valueCount - 1;
    for (int row = offset + rowCount - 1; row >= offset; row--) {
      // Null rows become empty, so that every slice stays inside the data.
      int keep = nulls[row] ? 0 : -1;
      int source = Math.max(from, offset);
      starts[row] = starts[source] & keep;
      lengths[row] = lengths[source] & keep;
      from += keep;
    }
  }

  @Override
  void gatherValues(Vector source, int firstRow, int[] rows, int from, int to) {
    BytesVector slices = (BytesVector) source;
    setData(slices.data);
    for (int i = from; i < to; i++) {
      starts[i] = slices.starts[rows[i] - firstRow];
      lengths[i] = slices.lengths[rows[i] - firstRow];
    }
  }

  @Override
  Object storedValue(int row) {
    return Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }

  @Override
  Object value(int row) {
    return type().isText() ? new String(data, starts[row], lengths[row], UTF_8) : storedValue(row);
  }
}
