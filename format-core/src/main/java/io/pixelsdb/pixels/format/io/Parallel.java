package io.pixelsdb.pixels.format.io;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs requests that mostly wait, such as listings and footer reads, side by side. */
public final class Parallel {
  private static final int MAX_THREADS = 16;

  /** The work for one item. */
  @FunctionalInterface
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  private Parallel() {}

  /**
   * Returns the results in the order of the items. The threads are made for this call, so they have
   * the caller's class loader and none outlives it by more than its current item.
   */
  public static <T, R> List<R> map(List<T> items, Task<T, R> task) throws IOException {
    List<FutureTask<R>> futures =
        items.stream().map(item -> new FutureTask<>(() -> task.apply(item))).collect(toList());
    AtomicInteger next = new AtomicInteger();
    Runnable worker =
        () -> {
          for (int i = next.getAndIncrement(); i < futures.size(); i = next.getAndIncrement()) {
            futures.get(i).run();
          }
        };
    // The caller takes part, and two items are not worth a thread.
    for (int i = 2; i < Math.min(items.size(), MAX_THREADS + 1); i++) {
      Thread thread = new Thread(worker, "pixels-io");
      thread.setDaemon(true);
      thread.start();
    }
    try {
      worker.run();
      List<R> results = new ArrayList<>();
      for (FutureTask<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the file system");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException) {
        throw (RuntimeException) e.getCause();
      }
      throw e.getCause() instanceof IOException
          ? (IOException) e.getCause()
          : new IOException(e.getCause());
    } finally {
      next.set(futures.size());
    }
  }
}
