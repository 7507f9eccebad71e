package io.pixelsdb.pixels.benchmarks;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.UpstreamFile;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.growth.EngineGrowth;
import io.pixelsdb.pixels.benchmarks.hive.HiveSuite;
import io.pixelsdb.pixels.benchmarks.hive.JsonSuite;
import io.pixelsdb.pixels.benchmarks.measure.Chart;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.Report;
import io.pixelsdb.pixels.benchmarks.measure.ResultFile;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.Extras;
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
  private final double scale;
  private final int rounds;
  private final @Nullable Path cometJar;

  /** Keeps its files in {@code directory} or, if that is null, until it is closed. */
  public Bench(@Nullable Path directory, double scale, int rounds, @Nullable Path cometJar)
      throws IOException {
    this.isTemporary = directory == null;
    this.root =
        directory == null ? Files.createTempDirectory("pixels-bench") : directory.toAbsolutePath();
    this.scale = scale;
    this.rounds = rounds;
    this.cometJar = cometJar;
  }

  /**
   * Runs a suite and returns its table of results. With a pattern it times only the work of such a
   * name, and keeps the earlier results of the rest.
   */
  public String run(Suite suite, @Nullable Pattern only) throws IOException, InterruptedException {
    List<Measurement> measured = measure(suite, only == null ? ".*" : only.pattern());
    Report earlier = only == null ? new Report(suite.name(), List.of()) : latest(suite);
    Report report = earlier.updatedBy(measured);
    ResultFile.write(report.measurements(), results(suite));
    return report.table();
  }

  private List<Measurement> measure(Suite suite, String only)
      throws IOException, InterruptedException {
    double dataScale = scale * suite.scale;
    Workbench workbench = new Workbench(directory(dataScale), dataScale, rounds, only);
    EngineOptions spark = spark(EngineVersion.SPARK_4_3);
    return switch (suite) {
      case CORE ->
          ChildJvm.run(
              suite,
              workbench,
              spark.withHeapMegabytes((int) (HEAP_MEGABYTES * Math.max(1, scale))));
      case ENGINE_GROWTH -> new EngineGrowth(workbench).measure();
      case HEAP, GROWTH -> ChildJvm.run(suite, workbench, spark.withHeapMegabytes(1024));
      case UPSTREAM -> {
        UpstreamFile.write(workbench, DataSet.LINEITEM);
        yield ChildJvm.run(suite, workbench, spark);
      }
      case COMET ->
          ChildJvm.run(
              suite,
              workbench,
              spark(EngineVersion.SPARK_4_1)
                  .withExtraClassPath(List.of(requireNonNull(cometJar, "Comet's jar"))));
      case HIVE -> new HiveSuite(workbench).scanAndInsert();
      case HIVE_NESTED -> {
        measure(Suite.NESTED, Workbench.NOTHING);
        yield new HiveSuite(workbench).nested();
      }
      case HIVE_SMALL -> {
        measure(Suite.SMALL, Workbench.NOTHING);
        yield new HiveSuite(workbench).smallTables();
      }
      case JSON ->
          ChildJvm.run(suite, workbench, withOwnClasses(EngineVersion.HIVE_4_1, Extras.jars()));
      case HIVE_JSON -> new JsonSuite(workbench).run();
      default -> ChildJvm.run(suite, workbench, spark);
    };
  }

  /** Draws the latest results of every suite that has run at this scale. */
  public String chart() throws IOException {
    List<Report> reports = new ArrayList<>();
    for (Suite suite : Suite.values()) {
      reports.add(latest(suite));
    }
    return Chart.draw(reports);
  }

  private Report latest(Suite suite) throws IOException {
    Path file = results(suite);
    return new Report(suite.name(), Files.exists(file) ? ResultFile.read(file) : List.of());
  }

  private Path results(Suite suite) throws IOException {
    return directory(scale).resolve(suite.name().toLowerCase(Locale.ROOT) + ".tsv");
  }

  private Path directory(double dataScale) throws IOException {
    return Files.createDirectories(root.resolve("scale-" + dataScale));
  }

  private static EngineOptions spark(EngineVersion version) {
    return withOwnClasses(version, List.of());
  }

  private static EngineOptions withOwnClasses(EngineVersion version, List<Path> jars) {
    // An engine has its own logging, and a second binding would silence or disturb it.
    return EngineOptions.of(version)
        .withHeapMegabytes(HEAP_MEGABYTES)
        .withExtraClassPath(jars)
        .withExtraClassPath(
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.contains("slf4j"))
                .map(Path::of)
                .toList());
  }

  @Override
  public void close() throws IOException {
    if (isTemporary) {
      Folders.delete(root);
    }
  }
}
