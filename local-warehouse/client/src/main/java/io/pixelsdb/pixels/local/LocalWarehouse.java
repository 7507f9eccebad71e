package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A directory of tables with a Thrift metastore, on which any number of engines run at once. The
 * tables outlast it. Its child JVMs listen on loopback only, and end when it is closed or this
 * process dies.
 *
 * <pre>{@code
 * try (LocalWarehouse warehouse = LocalWarehouse.open(directory)) {
 *   Engine hive = warehouse.start(EngineOptions.of(EngineVersion.HIVE_4_1));
 *   Engine spark = warehouse.start(EngineOptions.of(EngineVersion.SPARK_4_3));
 *   hive.execute("CREATE TABLE t STORED AS PIXELS AS SELECT 1 AS id");
 *   spark.query("SELECT * FROM t"); // [[1]]
 * }
 * }</pre>
 */
public final class LocalWarehouse implements AutoCloseable {
  private final Path directory;
  private final @Nullable S3Connector s3;
  private final DirectoryLock lock;
  private final List<Engine> engines = new ArrayList<>();
  private final Map<String, Integer> startCounts = new HashMap<>();
  private @Nullable Metastore metastore;
  private boolean isClosed;

  private LocalWarehouse(Path directory, @Nullable S3Connector s3) throws IOException {
    this.s3 = s3;
    this.directory = directory;
    Files.createDirectories(tableRoot());
    Files.createDirectories(logDirectory());
    lock = DirectoryLock.acquire(directory);
  }

  /**
   * Opens a warehouse, creating it if need be. Nothing runs until an engine is started.
   *
   * @throws EngineException if the directory cannot be written or is in use
   */
  public static LocalWarehouse open(Path directory) {
    return open(directory, null);
  }

  /** Opens one whose metastore and engines reach S3 by a connector, if that is not null. */
  public static LocalWarehouse open(Path directory, @Nullable S3Connector s3) {
    try {
      return new LocalWarehouse(Files.createDirectories(directory).toRealPath(), s3);
    } catch (IOException e) {
      throw new EngineException("Cannot use " + directory + " as a warehouse: " + e, e);
    }
  }

  /**
   * Starts an engine, and with the first one the metastore. It returns at once, so that engines
   * start side by side; the first statement waits for the engine, and reports it if it failed.
   */
  public synchronized Engine start(EngineOptions options) {
    if (isClosed) {
      throw new EngineException("The warehouse " + directory + " is closed");
    }
    EngineVersion version = options.version();
    try {
      Workspace workspace = newWorkspace(version.id());
      try {
        Engine engine = launch(options, workspace);
        engines.add(engine);
        return engine;
      } catch (IOException | RuntimeException e) {
        workspace.delete();
        throw e;
      }
    } catch (IOException e) {
      throw new EngineException(version + " did not start: " + e, e);
    }
  }

  /** Where tables without a LOCATION live: {@code TABLE}, or {@code DATABASE.db/TABLE}. */
  public Path tableRoot() {
    return Metastore.tableRoot(directory);
  }

  /** Holds a log for the metastore and for each engine, which the next opening overwrites. */
  public Path logDirectory() {
    return directory.resolve("logs");
  }

  /** Stops the engines and the metastore, and waits until they are gone. */
  @Override
  public synchronized void close() {
    if (isClosed) {
      return;
    }
    isClosed = true;
    engines.parallelStream().forEach(Engine::close);
    if (metastore != null) {
      metastore.close();
    }
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Engine launch(EngineOptions options, Workspace workspace) throws IOException {
    EngineVersion version = options.version();
    ProcessBuilder command;
    CompletableFuture<?> metastoreReady;
    if (version.sharesMetastore()) {
      Metastore shared = metastore();
      metastoreReady = shared.ready();
      command =
          version.isHive()
              ? HiveLaunch.prepare(options, workspace, shared)
              : SparkLaunch.prepare(options, workspace, shared);
    } else {
      metastoreReady = CompletableFuture.completedFuture(null);
      command =
          HiveLaunch.prepareEmbedded(options, workspace, Files.createDirectories(home(version)));
    }
    WorkerProcess worker = new WorkerProcess(version.toString(), command, workspace);
    return new Engine(version, worker, metastoreReady);
  }

  private Path home(EngineVersion version) {
    return version.sharesMetastore() ? directory : directory.resolve(version.id());
  }

  synchronized Metastore metastore() throws IOException {
    if (metastore == null) {
      metastore = new Metastore(directory, newWorkspace("metastore"));
    }
    return metastore;
  }

  synchronized Workspace newWorkspace(String kind) throws IOException {
    int count = startCounts.merge(kind, 1, Integer::sum);
    String name = count == 1 ? kind : kind + "-" + count;
    return Workspace.create(logDirectory().resolve(name + ".log"), s3);
  }
}
