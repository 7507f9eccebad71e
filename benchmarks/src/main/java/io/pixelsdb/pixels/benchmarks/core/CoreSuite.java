package io.pixelsdb.pixels.benchmarks.core;

import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.benchmarks.data.EventData;
import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs {@link LibraryBenchmark}. */
public final class CoreSuite {
  private CoreSuite() {}

  public static List<Measurement> run(Workbench workbench) throws IOException, RunnerException {
    List<Measurement> measurements = new ArrayList<>();
    for (DataSet table : List.of(DataSet.LINEITEM, EventData.TABLE)) {
      Path source = workbench.source(table);
      Workbench.progress("Timing the libraries on " + table.name());
      for (RunResult result :
          new Runner(
                  new OptionsBuilder()
                      .include(LibraryBenchmark.class.getName())
                      .param("source", source.toString())
                      .param(
                          "warmUpSource",
                          workbench
                              .source(
                                  table.equals(EventData.TABLE)
                                      ? DataSet.LINEITEM
                                      : EventData.TABLE)
                              .toString())
                      .shouldFailOnError(true)
                      .output(
                          workbench.directory().resolve("jmh-" + table.name() + ".log").toString())
                      .build())
              .run()) {
        String work = table.name() + ", " + result.getPrimaryResult().getLabel();
        String library =
            LibraryBenchmark.Contender.valueOf(result.getParams().getParam("contender")).label;
        measurements.add(
            new Measurement(
                work,
                Measurement.Kind.TIME,
                library,
                result.getPrimaryResult().getStatistics().getPercentile(50),
                Double.NaN));
      }
      for (LibraryBenchmark.Contender contender : LibraryBenchmark.Contender.values()) {
        measurements.add(
            Measurement.size(
                table.name(), contender.label, Folders.megabytes(contender.fileBeside(source))));
      }
    }
    return measurements;
  }
}
