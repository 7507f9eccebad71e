package io.pixelsdb.pixels.format.write;

import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Bounds the memory that open writers hold together. Past the limit, the largest holders write out
 * their row groups early, even those that are idle, as most are when a task fills many partitions.
 */
public final class MemoryBudget {
  /** The budget of all writers that are given no other: a quarter of the heap. */
  public static final MemoryBudget SHARED = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

  /** Another quarter, for the footers that all open writers hold until they commit. */
  static final MemoryBudget FOOTERS = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

  /** What the budget knows of a writer. */
  interface Holder {
    /** Writes out what it holds and reports that, unless another thread is using it. */
    void releaseIfIdle();
  }

  private final long limitBytes;

  /** Weak, so that a writer that nobody closed is not kept alive. */
  private final Map<Holder, Long> held = new WeakHashMap<>();

  private long totalBytes;

  public MemoryBudget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  /** The bytes that open writers hold, as they last reported. */
  public synchronized long usedBytes() {
    totalBytes = held.values().stream().mapToLong(Long::longValue).sum();
    return totalBytes;
  }

  long limitBytes() {
    return limitBytes;
  }

  synchronized int holderCount() {
    return held.size();
  }

  /** The running total may include writers that were dropped unclosed, so it is checked. */
  synchronized boolean isExceeded() {
    return totalBytes > limitBytes && usedBytes() > limitBytes;
  }

  synchronized void report(Holder holder, long bytes) {
    Long before = bytes == 0 ? held.remove(holder) : held.put(holder, bytes);
    totalBytes += bytes - (before == null ? 0 : before);
  }

  /** Frees memory until the limit holds. No lock of the budget is held while files are written. */
  void enforce() {
    for (Holder holder : largestFirstIfOver()) {
      holder.releaseIfIdle();
      synchronized (this) {
        // A margin, so that the holders are not sorted again a few rows later.
        if (totalBytes <= limitBytes - limitBytes / 8) {
          return;
        }
      }
    }
  }

  private synchronized List<Holder> largestFirstIfOver() {
    if (!isExceeded()) {
      return Collections.emptyList();
    }
    return new HashMap<>(held)
        .entrySet().stream()
            .sorted(Map.Entry.<Holder, Long>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .collect(toList());
  }
}
