package io.pixelsdb.pixels.benchmarks;

import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.hive.HiveSuite;
import io.pixelsdb.pixels.benchmarks.measure.Chart;
import io.pixelsdb.pixels.benchmarks.measure.Report;
import io.pixelsdb.pixels.benchmarks.measure.ResultFile;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.SparkProgram;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One run of the benchmarks. */
public final class Bench implements Closeable {
  /**
   * The core's write benchmark holds its table in memory, and Parquet's vectored reads need more
   * than 1 GB.
   */
  private static final int HEAP_MEGABYTES = 4096;

  private final boolean isTemporary;
  private final Path root;
  private final Workbench workbench;

  /** Keeps its files in {@code directory} or, if that is null, until it is closed. */
  public Bench(@Nullable Path directory, double scale, int rounds) throws IOException {
    this.isTemporary = directory == null;
    this.root =
        directory == null ? Files.createTempDirectory("pixels-bench") : directory.toAbsolutePath();
    this.workbench =
        new Workbench(Files.createDirectories(root.resolve("scale-" + scale)), scale, rounds);
  }

  /** Runs a suite and returns its table of results. */
  public String run(Suite suite) throws IOException, InterruptedException {
    Path results = results(suite);
    Files.deleteIfExists(results);
    // By name, since only a child's class path has the libraries that these classes need.
    switch (suite) {
      case CORE ->
          runChild(
              suite,
              "core.CoreSuite",
              spark().withHeapMegabytes((int) (HEAP_MEGABYTES * Math.max(1, workbench.scale()))));
      case HEAP -> runChild(suite, "spark.SparkSuite", spark().withHeapMegabytes(1024));
      case HIVE -> ResultFile.write(new HiveSuite(workbench).run(), results);
      default -> runChild(suite, "spark.SparkSuite", spark());
    }
    return new Report(suite.name(), ResultFile.read(results)).table();
  }

  /** Draws the latest results of every suite that has run on this data. */
  public String chart() throws IOException {
    List<Report> reports = new ArrayList<>();
    for (Suite suite : Suite.values()) {
      if (Files.exists(results(suite))) {
        reports.add(new Report(suite.name(), ResultFile.read(results(suite))));
      }
    }
    return Chart.draw(reports);
  }

  private Path results(Suite suite) {
    return workbench.directory().resolve(suite.name().toLowerCase(Locale.ROOT) + ".tsv");
  }

  private static EngineOptions spark() {
    // Spark has its own logging, and a second binding would silence or disturb it.
    return EngineOptions.of(EngineVersion.SPARK_4_3)
        .withHeapMegabytes(HEAP_MEGABYTES)
        .withExtraClassPath(
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.contains("slf4j"))
                .map(Path::of)
                .toList());
  }

  private void runChild(Suite suite, String mainClass, EngineOptions options)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(workbench.toArguments());
    arguments.addAll(List.of(results(suite).toString(), suite.name()));
    if (SparkProgram.run(options, Bench.class.getPackageName() + "." + mainClass, arguments) != 0) {
      throw new IOException("The suite " + suite + " failed");
    }
  }

  @Override
  public void close() throws IOException {
    if (isTemporary) {
      Folders.delete(root);
    }
  }
}
