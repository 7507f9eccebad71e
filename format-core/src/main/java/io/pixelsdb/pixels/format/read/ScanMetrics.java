package io.pixelsdb.pixels.format.read;

/** The work that a scan has saved so far. */
public final class ScanMetrics {
  long rowGroupsSkipped;
  long pixelsSkipped;
  long rowsSkipped;

  ScanMetrics() {}

  /** Row groups that their statistics or Bloom filters ruled out. */
  public long rowGroupsSkipped() {
    return rowGroupsSkipped;
  }

  /** Pixels of the other row groups that their own statistics ruled out. */
  public long pixelsSkipped() {
    return pixelsSkipped;
  }

  /** All rows that did not pass the filter, however that was found. */
  public long rowsSkipped() {
    return rowsSkipped;
  }
}
