package io.pixelsdb.pixels.benchmarks.measure;

/**
 * One contender's result for one piece of work.
 *
 * @param value milliseconds of wall time, or megabytes for a size
 * @param cpuMillis NaN where it was not measured
 */
public record Measurement(
    String work, Kind kind, String contender, double value, double cpuMillis) {
  public static final String PIXELS = "Pixels";

  /** How a row counts. */
  public enum Kind {
    /** A time that is part of the suite's geometric mean. */
    HEADLINE,
    TIME,
    SIZE
  }

  /** Whether a contender is Pixels, with whatever settings. */
  static boolean isOurs(String contender) {
    return contender.startsWith(PIXELS);
  }

  public static Measurement size(String table, String contender, double megabytes) {
    return new Measurement(table + ", MB", Kind.SIZE, contender, megabytes, Double.NaN);
  }
}
