package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.math.BigInteger;

/** Widens decimals. */
final class Rescaling implements Conversion {
  private final int addedDigits;
  private final boolean toWide;

  Rescaling(Type stored, Type wanted) {
    this.addedDigits = wanted.scale() - stored.scale();
    this.toWide = wanted.storage() == Type.Storage.WIDE_DECIMAL;
  }

  @Override
  public void apply(Vector stored, Vector out, int count) {
    BigInteger factor = BigInteger.TEN.pow(addedDigits);
    long factorLow = factor.longValue();
    if (!toWide) {
      long[] values = ((LongVector) out).values();
      for (int i = 0; i < count; i++) {
        values[i] *= factorLow;
      }
      return;
    }
    long[] high = ((WideDecimalVector) out).high();
    long[] low = ((WideDecimalVector) out).low();
    if (stored instanceof LongVector) {
      long[] values = ((LongVector) stored).values();
      for (int i = 0; i < count; i++) {
        high[i] = values[i] >> 63;
        low[i] = values[i];
      }
    }
    long factorHigh = Int128.high(factor);
    for (int i = 0; i < count; i++) {
      high[i] = high[i] * factorLow + low[i] * factorHigh + Int128.multiplyHigh(low[i], factorLow);
      low[i] *= factorLow;
    }
  }

  @Override
  public Statistics apply(Statistics stored) {
    return stored.mapBounds(this::rescale, this::rescale);
  }

  private Object rescale(Object bound) {
    BigInteger unscaled =
        bound instanceof Long ? BigInteger.valueOf((Long) bound) : (BigInteger) bound;
    BigInteger rescaled = unscaled.multiply(BigInteger.TEN.pow(addedDigits));
    return toWide ? rescaled : (Object) rescaled.longValue();
  }
}
