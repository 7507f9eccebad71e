package io.pixelsdb.pixels.local;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One session of Hive or Spark. It runs one statement at a time, and stays usable after one fails
 * with an {@link EngineException}.
 */
public final class Engine implements AutoCloseable {
  private final EngineVersion version;
  private final WorkerProcess worker;
  private final CompletableFuture<Void> ready;

  Engine(EngineVersion version, WorkerProcess worker, CompletableFuture<?> metastoreReady) {
    this.version = version;
    this.worker = worker;
    this.ready = worker.connectAfter(metastoreReady);
  }

  public EngineVersion version() {
    return version;
  }

  public Path logFile() {
    return worker.logFile();
  }

  /** The engine's JVM. */
  public ProcessHandle process() {
    return worker.process();
  }

  /** Waits until the engine has started. Running a statement does so too. */
  public void awaitReady() {
    Throwable failure = ready.handle((nothing, wrapped) -> wrapped).join();
    if (failure != null) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      throw new EngineException(String.valueOf(cause.getMessage()), cause);
    }
  }

  /** Runs one statement, given without a semicolon, and streams its result to the consumer. */
  public Outcome execute(String sql, RowConsumer consumer) {
    awaitReady();
    return worker.request(sql, consumer);
  }

  /** Runs one statement and discards its result. */
  public Outcome execute(String sql) {
    return execute(sql, row -> {});
  }

  /** Runs one statement and returns its rows, with values as {@link RowConsumer} describes. */
  public List<List<@Nullable String>> query(String sql) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    execute(sql, rows::add);
    return rows;
  }

  /** Stops the engine, also in the middle of another thread's statement. */
  @Override
  public void close() {
    worker.close();
  }

  @Override
  public String toString() {
    return version.toString();
  }
}
