package io.pixelsdb.pixels.spark.values;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleArrayVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Shows a vector of the core to Spark without copying it. One class serves all types, so that
 * Spark's calls stay monomorphic; only the arrays of the vector's own storage are ever touched.
 */
public final class VectorView extends ColumnVector {
  private static final long[] NO_LONGS = {};
  private static final double[] NO_DOUBLES = {};
  private static final int[] NO_INTS = {};

  private final Vector vector;
  private final long[] longs;
  private final double[] doubles;
  private final int[] starts;
  private final int[] lengths;
  private int rowCount;
  private boolean hasNulls;
  private byte[] data = {};
  private @Nullable VectorView elements;

  public VectorView(Vector vector, DataType type) {
    super(type);
    this.vector = vector;
    this.longs = vector instanceof LongVector numbers ? numbers.values() : NO_LONGS;
    this.doubles = vector instanceof DoubleVector numbers ? numbers.values() : NO_DOUBLES;
    this.starts = vector instanceof BytesVector slices ? slices.starts() : NO_INTS;
    this.lengths = vector instanceof BytesVector slices ? slices.lengths() : NO_INTS;
  }

  /** Catches up with the vector, after it was filled with this many rows. */
  public void refresh(int rows) {
    rowCount = rows;
    hasNulls = vector.mayHaveNulls();
    if (vector instanceof BytesVector slices) {
      data = slices.data();
    } else if (vector instanceof DoubleArrayVector arrays
        && (elements == null || elements.doubles != arrays.elements())) {
      elements =
          new VectorView(
              new DoubleVector(
                  Type.DOUBLE, new boolean[arrays.elements().length], arrays.elements()),
              DataTypes.DoubleType);
    }
  }

  @Override
  public boolean hasNull() {
    return hasNulls && numNulls() > 0;
  }

  @Override
  public int numNulls() {
    return hasNulls ? (int) IntStream.range(0, rowCount).filter(vector::isNull).count() : 0;
  }

  @Override
  public boolean isNullAt(int row) {
    return hasNulls && vector.isNull(row);
  }

  @Override
  public boolean getBoolean(int row) {
    return longs[row] != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) longs[row];
  }

  @Override
  public short getShort(int row) {
    return (short) longs[row];
  }

  @Override
  public int getInt(int row) {
    return (int) longs[row];
  }

  @Override
  public long getLong(int row) {
    return longs[row];
  }

  @Override
  public float getFloat(int row) {
    return (float) doubles[row];
  }

  @Override
  public double getDouble(int row) {
    return doubles[row];
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    return precision <= Type.MAX_LONG_PRECISION
        ? Decimal.createUnsafe(longs[row], precision, scale)
        : Decimal.apply(((WideDecimalVector) vector).decimal(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return isNullAt(row) ? null : UTF8String.fromBytes(data, starts[row], lengths[row]);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    int dimension = ((DoubleArrayVector) vector).dimension();
    return isNullAt(row) ? null : new ColumnarArray(elements, row * dimension, dimension);
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw new UnsupportedOperationException(dataType() + " is not a map");
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw new UnsupportedOperationException(dataType() + " is not a struct");
  }

  @Override
  public void close() {}
}
