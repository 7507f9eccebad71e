package io.pixelsdb.pixels.local;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.local.worker.Attached;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Spark 4.3's standalone cluster on loopback: a master and two workers, each of which starts an
 * executor process with one core. They end with this process.
 */
public final class LocalSparkCluster implements AutoCloseable {
  /** Two names of one address, since Spark speculates only on another host. */
  private static final List<String> HOSTS = List.of(Loopback.ADDRESS, "localhost");

  private static final EngineOptions DAEMON =
      EngineOptions.of(EngineVersion.SPARK_4_3).withHeapMegabytes(200).withoutPixelsJar();
  private static final String EXECUTOR_MEMORY = "600m";

  private final int port = Loopback.freePort();
  private final Path logDirectory;
  private final List<ServerProcess> servers = new ArrayList<>();

  /** Returns once the master is up. The directory gets all logs, the executors' too. */
  public LocalSparkCluster(Path logDirectory) throws IOException {
    this.logDirectory = Files.createDirectories(logDirectory).toAbsolutePath();
    start("master", "master.Master", Loopback.ADDRESS, "--port", Integer.toString(port))
        .awaitReady(() -> {
          new Socket(InetAddress.getLoopbackAddress(), port).close();
          return true;
        });
    for (String host : HOSTS) {
      start(
          "worker-" + host,
          "worker.Worker",
          host,
          "--cores",
          "1",
          "--memory",
          EXECUTOR_MEMORY,
          "--work-dir",
          this.logDirectory.resolve("executors-" + host).toString(),
          masterUrl());
    }
  }

  /** Makes an engine a driver on this cluster, whose executors have its class path. */
  public EngineOptions driver(EngineOptions options) {
    String classPath =
        Stream.concat(options.version().classPath().stream(), options.addedClassPath().stream())
            .map(entry -> entry.toAbsolutePath().toString())
            .collect(joining(File.pathSeparator));
    return options
        .withSetting("spark.master", masterUrl())
        .withSetting("spark.cores.max", Integer.toString(HOSTS.size()))
        .withSetting("spark.scheduler.minRegisteredResourcesRatio", "1")
        .withSetting("spark.executor.memory", EXECUTOR_MEMORY)
        .withSetting("spark.executor.extraClassPath", classPath)
        .withSetting(
            "spark.executor.extraJavaOptions",
            "-XX:+UseSerialGC -Djava.io.tmpdir=. -Djava.net.preferIPv4Stack=true -Dlog4j.configurationFile=hive-log4j2.properties");
  }

  @Override
  public void close() {
    servers.parallelStream().forEach(ServerProcess::close);
  }

  private String masterUrl() {
    return "spark://" + Loopback.ADDRESS + ":" + port;
  }

  private ServerProcess start(String name, String mainClass, String host, String... more)
      throws IOException {
    Workspace workspace = Workspace.create(logDirectory.resolve(name + ".log"));
    List<String> arguments =
        new ArrayList<>(
            List.of("org.apache.spark.deploy." + mainClass, "--host", host, "--webui-port", "0"));
    arguments.addAll(List.of(more));
    ProcessBuilder command =
        new JavaCommand(DAEMON)
            .in(workspace)
            .property("spark.master.rest.enabled", false)
            .running(Attached.class.getName(), arguments);
    // A worker wants an installation, though the driver names all jars.
    Files.createDirectory(workspace.root().resolve("jars"));
    command
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME", workspace.root().toString(),
                "SPARK_SCALA_VERSION", "2.13",
                "JAVA_HOME", DAEMON.version().javaHome().toString()));
    ServerProcess server = new ServerProcess("Spark's " + name, command, workspace);
    servers.add(server);
    return server;
  }
}
