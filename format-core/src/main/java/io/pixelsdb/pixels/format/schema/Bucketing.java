package io.pixelsdb.pixels.format.schema;

/** What a file's table demands of the files that hold its rows. */
public enum Bucketing {
  /** The writer did not say. */
  UNKNOWN(0),
  /** The table has no buckets. */
  NONE(1),
  /** The number that begins a file's name is its bucket. */
  UNSORTED(2),
  /** As {@link #UNSORTED}, and readers rely on the order of the rows in each file. */
  SORTED(3);

  /** Its number in a file. */
  public final int number;

  Bucketing(int number) {
    this.number = number;
  }
}
