package io.pixelsdb.pixels.format.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.schema.Type;
import java.util.Arrays;

/** UTF-8 text or binary values, as slices of one array that the vector does not own. */
public final class BytesVector extends Vector {
  private final int[] starts;
  private final int[] lengths;
  private byte[] data = {};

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
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  /** Sets the first {@code count} rows to the entries that the ids name, with the ids' nulls. */
  public void lookUp(BytesVector dictionary, LongVector ids, int count) {
    copyNulls(ids, count);
    data = dictionary.data;
    long[] places = ids.values();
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
    data = slices.data;
    for (int i = from; i < to; i++) {
      starts[i] = slices.starts[rows[i] - firstRow];
      lengths[i] = slices.lengths[rows[i] - firstRow];
    }
  }

  @Override
  Object value(int row) {
    return type().isText()
        ? new String(data, starts[row], lengths[row], UTF_8)
        : Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }
}
