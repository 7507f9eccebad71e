package io.pixelsdb.pixels.format.internal.codec;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

/**
 * Reads a sequence of runs in portions of any size. A run that fits the portion is decoded straight
 * into the caller's array.
 */
public abstract class RunReader {
  final byte[] data;
  int position;
  private int limit;

  private long[] held = {};
  private int heldStart;
  private int heldEnd;

  RunReader(byte[] data) {
    this.data = data;
  }

  /** Moves to the runs in [start, limit). */
  public final void seek(int start, int limit) {
    this.position = start;
    this.limit = limit;
    heldStart = heldEnd;
  }

  /** The position after the last run that was begun. */
  public final int position() {
    return position;
  }

  /** Whether the values read and skipped so far end with a run. */
  public final boolean isBetweenRuns() {
    return heldStart == heldEnd;
  }

  public final void read(long[] out, int offset, int count) {
    int end = offset + count;
    for (int next = offset; next < end; ) {
      if (heldStart < heldEnd) {
        int taken = Math.min(end - next, heldEnd - heldStart);
        System.arraycopy(held, heldStart, out, next, taken);
        heldStart += taken;
        next += taken;
      } else {
        int length = nextRunLength();
        if (length <= end - next) {
          decodeRun(length, out, next);
          next += length;
        } else {
          hold(length);
        }
      }
    }
  }

  public final void skip(int count) {
    int left = count - (heldEnd - heldStart);
    while (left > 0) {
      int length = nextRunLength();
      if (length <= left) {
        skipRun(length);
      } else {
        hold(length);
      }
      left -= length;
    }
    heldStart = heldEnd + left;
  }

  /** Skips all remaining runs and returns the number of their values. */
  public final long skipToLimit() {
    return skipWholeRuns(Long.MAX_VALUE);
  }

  /**
   * Skips runs until they held this many values or none is left, and returns how many they held.
   */
  public final long skipWholeRuns(long atLeast) {
    long count = 0;
    while (position < limit && count < atLeast) {
      int length = nextRunLength();
      skipRun(length);
      count += length;
    }
    return count;
  }

  private int nextRunLength() {
    check(position < limit, "the runs hold too few values");
    return runLength();
  }

  private void hold(int length) {
    if (held.length < length) {
      held = new long[RunKind.MAX_LENGTH];
    }
    decodeRun(length, held, 0);
    heldStart = 0;
    heldEnd = length;
  }

  /** Consumes {@code count} bytes and returns the position of the first. */
  final int take(int count) {
    check(count <= limit - position, "a run passes the end of its area");
    position += count;
    return position - count;
  }

  /** The number of values in the run at {@link #position}, which stays where it is. */
  abstract int runLength();

  abstract void decodeRun(int length, long[] out, int offset);

  abstract void skipRun(int length);
}
