package io.pixelsdb.pixels.format.internal.codec;

import java.util.stream.DoubleStream;

/**
 * Most floats and doubles that people store were decimal text once. Such a value is an integer
 * divided by a power of ten, and the integer packs into far fewer bits.
 */
public final class DecimalScaling {
  /** In place of a scale: the words are the values' own bits. */
  public static final int UNSCALED = 0xFF;

  /** Up to here, each power of ten is exact as a double. */
  public static final int MAX_SCALE = 22;

  private static final double[] POWERS =
      DoubleStream.iterate(1, power -> power * 10).limit(MAX_SCALE + 1).toArray();

  /** Larger integers are no shorter than a double's own bits. */
  private static final double MAX_INTEGER = 0x1p50;

  private DecimalScaling() {}

  public static double divisor(int scale) {
    return POWERS[scale];
  }

  /**
   * Replaces the bits of values by integers, if one scale gives all of them back exactly.
   *
   * @return the scale, or {@link #UNSCALED} if the words are unchanged
   */
  public static int scale(long[] words, int count, boolean areFloats) {
    int scale = 0;
    int provenFrom = 0;
    for (int i = 0; i < count; i++) {
      while (!fits(words[i], scale, areFloats)) {
        if (++scale > MAX_SCALE) {
          return UNSCALED;
        }
        provenFrom = i;
      }
    }
    for (int i = 0; i < provenFrom; i++) {
      if (!fits(words[i], scale, areFloats)) {
        return UNSCALED;
      }
    }
    for (int i = 0; i < count; i++) {
      words[i] = (long) Math.rint(value(words[i], areFloats) * POWERS[scale]);
    }
    return scale;
  }

  public static double value(long bits, boolean isFloat) {
    return isFloat ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  private static boolean fits(long bits, int scale, boolean isFloat) {
    double integer = Math.rint(value(bits, isFloat) * POWERS[scale]);
    // Adding zero turns -0.0 into 0.0, as the way through a long does.
    double back = (integer + 0.0) / POWERS[scale];
    return Math.abs(integer) < MAX_INTEGER
        && bits
            == (isFloat ? Float.floatToRawIntBits((float) back) : Double.doubleToRawLongBits(back));
  }
}
