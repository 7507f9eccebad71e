package io.pixelsdb.pixels.format.internal.codec;

/** The order of doubles in SQL. */
public final class Doubles {
  private Doubles() {}

  /**
   * Maps doubles to longs of the same order. All NaNs are one largest value, and the zeros are one.
   */
  public static long rank(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }
}
