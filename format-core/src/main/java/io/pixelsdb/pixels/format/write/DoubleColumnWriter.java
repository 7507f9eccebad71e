package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.DecimalScaling;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.Vector;

/** Floats and doubles. */
final class DoubleColumnWriter extends FixedWidthColumnWriter {
  DoubleColumnWriter(Column column, WriteOptions options) {
    super(column, options);
  }

  @Override
  public void addDouble(double value) {
    addWord(
        width == Float.BYTES
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  @Override
  void addValues(Vector vector, int from, int to) {
    double[] source = ((DoubleVector) vector).values();
    for (int row = from; row < to; row++) {
      addDouble(source[row]);
    }
  }

  @Override
  void encodePixel(Wire.ColumnStatistic.Builder statistic) {
    double minimum = Double.POSITIVE_INFINITY;
    double maximum = Double.NEGATIVE_INFINITY;
    double sum = 0;
    for (int i = 0; i < valueCount; i++) {
      double value = DecimalScaling.value(words[i], width == Float.BYTES);
      // A NaN passes neither test, and shows in the sum.
      minimum = value < minimum ? value : minimum;
      maximum = value > maximum ? value : maximum;
      sum += value;
    }
    Wire.DoubleStatistic.Builder doubles = statistic.getDoublesBuilder().setSum(sum);
    if (valueCount > 0) {
      // Where all values are NaN, this gives the two infinities in their right order.
      doubles.setMinimum(Math.min(minimum, maximum)).setMaximum(Math.max(minimum, maximum));
    }
    if (packer != null) {
      values.putByte(DecimalScaling.scale(words, valueCount, width == Float.BYTES));
      packer.write(words, valueCount, values);
      return;
    } else if (isFirstPixel()) {
      padded = isMostlyValues();
    }
    encodePlain();
  }

  @Override
  int unpackedEncoding() {
    return Layout.ENCODING_NONE;
  }
}
