package io.pixelsdb.pixels.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  @TempDir Path folder;

  private String submit(String script, Object... options) throws Exception {
    Path bin = Path.of(System.getenv("PYSPARK_HOME"), "bin");
    List<Object> command = new ArrayList<>(List.of(bin.resolve("spark-submit")));
    command.addAll(List.of(options));
    command.addAll(List.of("--conf", EXTENSION, "--conf", "spark.ui.enabled=false"));
    command.add(Path.of("src/test/python", script).toAbsolutePath());
    return Programs.run(
        folder,
        Map.of(
            "PATH",
            bin + File.pathSeparator + System.getenv("PATH"),
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "JAVA_TOOL_OPTIONS",
            "-XX:TieredStopAtLevel=1 -Duser.home=" + folder),
        command.toArray());
  }

  @Test
  void aPackageFromTheLocalRepositoryServesPathsAndTables() throws Exception {
    Path installed =
        Files.createDirectories(
            folder.resolve(".m2/repository/io/pixelsdb/pixels/pixels-spark-4/" + Programs.VERSION));
    Files.copy(MODULE.resolve(ARTIFACT + ".jar"), installed.resolve(ARTIFACT + ".jar"));
    Files.copy(MODULE.resolve("installed.pom"), installed.resolve(ARTIFACT + ".pom"));

    assertThat(
            submit(
                "paths_and_tables.py",
                "--packages",
                "io.pixelsdb.pixels:pixels-spark-4:" + Programs.VERSION,
                "--conf",
                "spark.sql.catalogImplementation=hive"))
        .contains("path: 1000 499500", "table: 334 166833", "pushed: True");
  }

  @Test
  void theJarServesThemThroughSparkConnect() throws Exception {
    assertThat(
            submit(
                "paths_and_tables.py",
                "--jars",
                MODULE.resolve(ARTIFACT + "-full.jar"),
                "--remote",
                "local[2]",
                "--conf",
                "spark.connect.grpc.binding.address=127.0.0.1"))
        .contains("connect: True", "path: 1000 499500", "table: 334 166833", "pushed: True");
  }
}
