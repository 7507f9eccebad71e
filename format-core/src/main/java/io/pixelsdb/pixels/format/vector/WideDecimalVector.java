package io.pixelsdb.pixels.format.vector;

import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.schema.Type;
import java.math.BigDecimal;

/** Decimals of more than 18 digits, as the two words of an unscaled 128-bit integer. */
public final class WideDecimalVector extends Vector {
  private final long[] high;
  private final long[] low;

  WideDecimalVector(Type type, boolean[] nulls) {
    super(type, nulls);
    high = new long[nulls.length];
    low = new long[nulls.length];
  }

  /** The signed high words. */
  public long[] high() {
    return high;
  }

  /** The unsigned low words. */
  public long[] low() {
    return low;
  }

  /** Whether {@link #low} alone is the row's unscaled value. */
  public boolean fitsLong(int row) {
    return high[row] == low[row] >> 63;
  }

  public BigDecimal decimal(int row) {
    return fitsLong(row)
        ? BigDecimal.valueOf(low[row], type().scale())
        : new BigDecimal(Int128.toBigInteger(high[row], low[row]), type().scale());
  }

  @Override
  public void spread(int offset, int rowCount, int valueCount) {
    spreadLongs(high, offset, rowCount, valueCount);
    spreadLongs(low, offset, rowCount, valueCount);
  }

  @Override
  void gatherValues(Vector source, int firstRow, int[] rows, int from, int to) {
    gatherLongs(((WideDecimalVector) source).high, high, firstRow, rows, from, to);
    gatherLongs(((WideDecimalVector) source).low, low, firstRow, rows, from, to);
  }

  @Override
  Object value(int row) {
    return decimal(row);
  }
}
