package io.pixelsdb.pixels.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.EngineVersion;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** An installation of PySpark as it comes, with only our jar added. */
@EnabledIfEnvironmentVariable(named = "PYSPARK_HOME", matches = ".+")
class StockSparkIT {
  private static final Path MODULE = Path.of("../spark-datasource/spark-4/target").toAbsolutePath();
  private static final String ARTIFACT = "pixels-spark-4-" + Programs.VERSION;
  private static final String EXTENSION =
      "spark.sql.extensions=io.pixelsdb.pixels.spark.PixelsExtension";

  private static final Path SCRIPT =
      Path.of("src/test/python/paths_and_tables.py").toAbsolutePath();

  @TempDir Path folder;

  private final Path bin = Path.of(System.getenv("PYSPARK_HOME"), "bin");

  private Object[] submit(Object... arguments) {
    return Stream.concat(
            Stream.of(
                bin.resolve("spark-submit"),
                "--conf",
                EXTENSION,
                "--conf",
                "spark.ui.enabled=false"),
            Stream.of(arguments))
        .toArray();
  }

  private Map<String, String> environment() {
    return Map.of(
        "PATH",
        bin + File.pathSeparator + System.getenv("PATH"),
        "JAVA_HOME",
        EngineVersion.SPARK_4_1.javaHome().toString(),
        "SPARK_LOCAL_IP",
        "127.0.0.1",
        "JAVA_TOOL_OPTIONS",
        "-XX:TieredStopAtLevel=1 -Duser.home=" + folder);
  }

  @Test
  void aPackageFromTheLocalRepositoryServesPathsAndTables() throws Exception {
    Path installed =
        Files.createDirectories(
            folder.resolve(".m2/repository/io/pixelsdb/pixels/pixels-spark-4/" + Programs.VERSION));
    Files.copy(MODULE.resolve(ARTIFACT + ".jar"), installed.resolve(ARTIFACT + ".jar"));
    Files.copy(MODULE.resolve("installed.pom"), installed.resolve(ARTIFACT + ".pom"));

    assertThat(
            Programs.run(
                folder,
                environment(),
                submit(
                    "--packages",
                    "io.pixelsdb.pixels:pixels-spark-4:" + Programs.VERSION,
                    "--conf",
                    "spark.sql.catalogImplementation=hive",
                    SCRIPT)))
        .contains("path: 1000 499500", "table: 334 166833", "pushed: True");
  }

  @Test
  void theJarServesThemThroughSparkConnect() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process server =
        Programs.prepare(
                folder,
                environment(),
                submit(
                    "--jars",
                    MODULE.resolve(ARTIFACT + "-full.jar"),
                    "--conf",
                    "spark.connect.grpc.binding.address=127.0.0.1",
                    "--conf",
                    "spark.connect.grpc.binding.port=" + port,
                    "--class",
                    "org.apache.spark.sql.connect.service.SparkConnectServer",
                    "spark-internal"))
            .redirectErrorStream(true)
            .redirectOutput(new File("target/connect-server.log"))
            .start();
    try {
      // The client tries again until the server is up.
      Map<String, String> remote =
          Map.of("SPARK_REMOTE", "sc://127.0.0.1:" + port, "no_proxy", "127.0.0.1");
      assertThat(Programs.run(folder, remote, bin.resolve("python"), SCRIPT))
          .contains("connect: True", "path: 1000 499500", "table: 334 166833", "pushed: True");
    } finally {
      server.destroy();
      server.waitFor();
    }
  }
}
