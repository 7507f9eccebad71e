package io.pixelsdb.pixels.spark.values;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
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
  private final int[] offsets;
  private final VectorView[] children;
  private int rowCount;

  /** Counted on demand; -1 until then. */
  private int nullCount;

  private boolean hasNulls;
  private byte[] data = {};

  public VectorView(Vector vector, DataType type) {
    super(type);
    this.vector = vector;
    this.longs = vector instanceof LongVector numbers ? numbers.values() : NO_LONGS;
    this.doubles = vector instanceof DoubleVector numbers ? numbers.values() : NO_DOUBLES;
    this.starts = vector instanceof BytesVector slices ? slices.starts() : NO_INTS;
    this.lengths = vector instanceof BytesVector slices ? slices.lengths() : NO_INTS;
    this.offsets = vector instanceof NestedVector nested ? nested.offsets() : NO_INTS;
    this.children = new VectorView[vector.type().children().size()];
    Arrays.setAll(
        children, i -> new VectorView(((NestedVector) vector).child(i), childType(type, i)));
  }

  private static DataType childType(DataType type, int position) {
    if (type instanceof MapType map) {
      return position == 0 ? map.keyType() : map.valueType();
    }
    return type instanceof ArrayType array
        ? array.elementType()
        : ((StructType) type).fields()[position].dataType();
  }

  /** Catches up with the vector, after it was filled with this many rows. */
  @SuppressWarnings("ReferenceEquality")
  public void refresh(int rows) {
    rowCount = rows;
    hasNulls = vector.mayHaveNulls();
    nullCount = hasNulls ? -1 : 0;
    if (vector instanceof BytesVector slices) {
      data = slices.data();
    } else if (vector instanceof NestedVector nested) {
      for (int i = 0; i < children.length; i++) {
        if (children[i].vector != nested.child(i)) {
          children[i] = new VectorView(nested.child(i), children[i].dataType());
        }
        children[i].refresh(nested.childRow(rows));
      }
    }
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    if (nullCount < 0) {
      nullCount = (int) IntStream.range(0, rowCount).filter(vector::isNull).count();
    }
    return nullCount;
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
    return isNullAt(row)
        ? null
        : new ColumnarArray(children[0], offsets[row], offsets[row + 1] - offsets[row]);
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    return isNullAt(row)
        ? null
        : new ColumnarMap(children[0], children[1], offsets[row], offsets[row + 1] - offsets[row]);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return children[ordinal];
  }

  @Override
  public void close() {}
}
