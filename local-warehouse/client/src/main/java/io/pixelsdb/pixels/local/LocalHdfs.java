package io.pixelsdb.pixels.local;

import io.pixelsdb.pixels.local.worker.Attached;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An empty HDFS on loopback: a MiniDFSCluster in a child JVM, which ends with this process. */
public final class LocalHdfs implements AutoCloseable {
  private final int port = Loopback.freePort();
  private final Path readyFile;
  private final ServerProcess server;

  /** Returns before the cluster is up. */
  public LocalHdfs(Path logFile) throws IOException {
    Workspace workspace = Workspace.create(logFile.toAbsolutePath());
    readyFile = workspace.root().resolve("cluster.json");
    EngineOptions jvm = EngineOptions.of(EngineVersion.HIVE_4_1).withHeapMegabytes(500);
    String proxy = "hadoop.proxyuser." + System.getProperty("user.name");
    ProcessBuilder command =
        new JavaCommand(jvm, Build.runtimeClassPath("hdfs"))
            .in(workspace)
            .running(
                Attached.class.getName(),
                List.of(
                    "org.apache.hadoop.test.MiniDFSClusterManager",
                    "-format",
                    // So that a HiveServer2 of this user may act for its clients.
                    "-D",
                    proxy + ".hosts=" + Loopback.ADDRESS,
                    "-D",
                    proxy + ".users=*",
                    "-nnport",
                    Integer.toString(port),
                    "-writeDetails",
                    readyFile.toString()));
    server = new ServerProcess("HDFS", command, workspace);
  }

  /** Waits until the cluster is up, and returns the URI of its root, without a final slash. */
  public String root() {
    server.awaitReady(() -> Files.exists(readyFile));
    return "hdfs://" + Loopback.ADDRESS + ":" + port;
  }

  @Override
  public void close() {
    server.close();
  }
}
