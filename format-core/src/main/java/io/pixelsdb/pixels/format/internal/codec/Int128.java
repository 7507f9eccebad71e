package io.pixelsdb.pixels.format.internal.codec;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Arithmetic on 128-bit integers held as a signed high and an unsigned low word. */
public final class Int128 {
  private Int128() {}

  public static BigInteger toBigInteger(long high, long low) {
    return new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
  }

  public static long high(BigInteger value) {
    return value.shiftRight(64).longValue();
  }

  public static int compare(long high, long low, long otherHigh, long otherLow) {
    return high != otherHigh ? Long.compare(high, otherHigh) : Long.compareUnsigned(low, otherLow);
  }

  /** The high word of the product of two unsigned words. */
  public static long multiplyHigh(long x, long y) {
    long mask = 0xFFFF_FFFFL;
    long middle = (x >>> 32) * (y & mask) + (((x & mask) * (y & mask)) >>> 32);
    long otherMiddle = (x & mask) * (y >>> 32) + (middle & mask);
    return (x >>> 32) * (y >>> 32) + (middle >>> 32) + (otherMiddle >>> 32);
  }
}
