package io.pixelsdb.pixels.format.internal.table;

import java.io.InterruptedIOException;
import java.util.concurrent.TimeUnit;

/** Gives other jobs time. */
final class Pause {
  private Pause() {}

  static void of(long nanos, String ifInterrupted) throws InterruptedIOException {
    try {
      TimeUnit.NANOSECONDS.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(ifInterrupted);
    }
  }
}
