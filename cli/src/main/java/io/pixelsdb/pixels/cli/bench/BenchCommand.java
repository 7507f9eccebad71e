package io.pixelsdb.pixels.cli.bench;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.benchmarks.Bench;
import io.pixelsdb.pixels.benchmarks.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Times Pixels beside its peers. */
@Command(
    name = "bench",
    description = "Time Pixels beside Parquet and ORC, and compare their answers.")
public final class BenchCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "SUITE",
      description = "Any of: ${COMPLETION-CANDIDATES}. Default: CORE and SPARK.")
  List<Suite> suites = new ArrayList<>();

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "The TPC-H scale factor, which also sizes the other data. Default: 1.")
  double scale = 1;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed runs of each query, after the warm-up. Default: 7.")
  int rounds = 7;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keep data, logs and results here for later runs. Default: a temporary folder.")
  @Nullable Path data;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Time only an engine's queries of such a name, and keep the others' results.")
  @Nullable Pattern only;

  @Option(
      names = "--comet",
      paramLabel = "JAR",
      description = "Comet for Spark 4.1, which the suite COMET needs.")
  @Nullable Path comet;

  @Option(names = "--chart", paramLabel = "FILE", description = "Draw the results as SVG.")
  @Nullable Path chart;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandSpec command = requireNonNull(spec);
    if (!(scale > 0) || rounds < 1) {
      throw new ParameterException(command.commandLine(), "--scale and --rounds must be positive");
    }
    if (suites.contains(Suite.COMET) && (comet == null || !Files.isRegularFile(comet))) {
      throw new ParameterException(command.commandLine(), "COMET needs --comet and Comet's jar");
    }
    try (Bench bench = new Bench(data, scale, rounds, comet)) {
      for (Suite suite : suites.isEmpty() ? List.of(Suite.CORE, Suite.SPARK) : suites) {
        command.commandLine().getOut().println(bench.run(suite, only));
        command.commandLine().getOut().flush();
      }
      if (chart != null) {
        Files.writeString(chart, bench.chart());
      }
    }
    return 0;
  }
}
