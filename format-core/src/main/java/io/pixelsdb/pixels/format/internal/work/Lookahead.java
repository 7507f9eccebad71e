package io.pixelsdb.pixels.format.internal.work;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Opens things in order, some of them ahead of their turn, so that their waits overlap. An instance
 * serves one thread.
 */
public final class Lookahead<T, R extends Closeable> implements Closeable {
  private final Iterator<T> items;
  private final Parallel.Task<T, R> open;
  private final Deque<CompletableFuture<R>> opening = new ArrayDeque<>();

  public Lookahead(List<T> items, Parallel.Task<T, R> open) {
    this.items = items.iterator();
    this.open = open;
  }

  /** Returns the next, which the caller then owns, or throws what opening it threw. */
  public R next() throws IOException {
    while (items.hasNext() && opening.size() < Parallel.MAX_THREADS) {
      opening.add(Parallel.start(items.next(), open));
    }
    CompletableFuture<R> first = opening.removeFirst();
    return Resources.closeOnFailure(() -> abandon(first), () -> Parallel.await(first));
  }

  /** Closes those that were not taken, each once it is open. */
  @Override
  public void close() {
    opening.forEach(this::abandon);
    opening.clear();
  }

  private void abandon(CompletableFuture<R> future) {
    CompletableFuture<Void> unused =
        future.thenAccept(result -> {
          try {
            result.close();
          } catch (IOException e) {
            // No one has read from it, and no one waits for it.
          }
        });
  }
}
