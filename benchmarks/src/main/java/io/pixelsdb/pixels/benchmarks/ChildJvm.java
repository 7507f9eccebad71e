package io.pixelsdb.pixels.benchmarks;

import io.pixelsdb.pixels.benchmarks.core.CoreSuite;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.growth.LibraryGrowth;
import io.pixelsdb.pixels.benchmarks.hive.SerDeRace;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.ResultFile;
import io.pixelsdb.pixels.benchmarks.spark.SparkSuite;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.SparkProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a suite on an engine's class path, which alone has the libraries that the suite needs. */
public final class ChildJvm {
  private ChildJvm() {}

  static List<Measurement> run(Suite suite, Workbench workbench, EngineOptions options)
      throws IOException, InterruptedException {
    Path results = Files.createTempFile(workbench.directory(), "results", null);
    try {
      List<String> arguments =
          List.of(
              suite.name(),
              workbench.directory().toString(),
              String.valueOf(workbench.scale()),
              String.valueOf(workbench.rounds()),
              workbench.only(),
              results.toString());
      if (SparkProgram.run(options, ChildJvm.class.getName(), arguments) != 0) {
        throw new IOException("The suite " + suite + " failed");
      }
      return ResultFile.read(results);
    } finally {
      Files.delete(results);
    }
  }

  /** Takes the arguments that {@link #run} gives. */
  public static void main(String[] arguments) throws Exception {
    Suite suite = Suite.valueOf(arguments[0]);
    Workbench workbench =
        new Workbench(
            Path.of(arguments[1]),
            Double.parseDouble(arguments[2]),
            Integer.parseInt(arguments[3]),
            arguments[4]);
    List<Measurement> results =
        switch (suite) {
          case CORE -> CoreSuite.run(workbench);
          case GROWTH -> LibraryGrowth.run(workbench);
          case JSON -> SerDeRace.run(workbench);
          default -> SparkSuite.run(suite, workbench);
        };
    ResultFile.write(results, Path.of(arguments[5]));
  }
}
