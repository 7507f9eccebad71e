package io.pixelsdb.pixels.cli.text;

import io.pixelsdb.pixels.format.settings.Settings;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Brings timestamps to the microseconds that Pixels stores. */
public final class Timestamps {
  /** A timestamp that would lose its nanoseconds. */
  static final class TooFineException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    TooFineException(Instant value) {
      super(
          LocalDateTime.ofInstant(value, ZoneOffset.UTC)
              + " is finer than a microsecond. To round down, add --set "
              + Settings.TRUNCATE_NANOS.key()
              + "=true");
    }
  }

  private Timestamps() {}

  /**
   * Takes the seconds since 1970, and any nanoseconds after them.
   *
   * @throws IllegalArgumentException if that would lose something, other than by {@code truncates}
   */
  public static long micros(long seconds, long nanos, boolean truncates) {
    if (nanos % 1000 != 0 && !truncates) {
      throw new TooFineException(Instant.ofEpochSecond(seconds, nanos));
    }
    // Borrowing a second keeps the product in range for the earliest values.
    long borrowed = seconds < 0 ? 1 : 0;
    try {
      return Math.addExact(
          Math.multiplyExact(seconds + borrowed, 1_000_000),
          Math.floorDiv(nanos, 1000) - borrowed * 1_000_000);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("a timestamp lies over 290,000 years from 1970", e);
    }
  }
}
