package io.pixelsdb.pixels.benchmarks.measure;

import java.lang.management.ManagementFactory;

/** The objects that are in use. */
public final class LiveHeap {
  private LiveHeap() {}

  /** What each pool holds just after a full collection. */
  public static long bytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
