package io.pixelsdb.pixels.local.worker;

/**
 * What a worker tells its parent. Each reply is followed by one value. A request is answered by
 * {@link #COLUMNS} and any number of {@link #ROW}s if it has a result, and then by {@link #DONE} or
 * {@link #FAILED}.
 */
public enum Reply {
  /** Followed by the list of column names. */
  COLUMNS,
  /** Followed by the list of values. */
  ROW,
  /** Followed by null. */
  DONE,
  /** Followed by the stack trace as text. */
  FAILED
}
