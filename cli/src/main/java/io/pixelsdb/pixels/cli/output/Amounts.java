package io.pixelsdb.pixels.cli.output;

import java.util.Locale;

/** Words numbers for people. */
public final class Amounts {
  private Amounts() {}

  /** Such as "1 row" or "6,001,215 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Such as "812 B" or "1.5 MiB". */
  public static String bytes(long bytes) {
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT,
            "%.1f %ciB",
            (double) bytes / Math.pow(1024, power),
            " KMGTPE".charAt(power));
  }
}
