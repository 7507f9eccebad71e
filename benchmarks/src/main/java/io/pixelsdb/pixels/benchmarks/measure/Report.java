package io.pixelsdb.pixels.benchmarks.measure;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A suite's results, as the time of the best peer over ours. */
public record Report(String suite, List<Measurement> measurements) {
  /** All contenders' results for one piece of work. */
  record Line(String work, Measurement.Kind kind, List<Measurement> results) {
    double ratio(ToDoubleFunction<Measurement> figure) {
      Map<Boolean, Double> best =
          results.stream()
              .collect(
                  Collectors.toMap(
                      m -> m.contender().equals(Measurement.PIXELS),
                      figure::applyAsDouble,
                      Math::min));
      return best.getOrDefault(false, Double.NaN) / requireNonNull(best.get(true));
    }
  }

  List<Line> lines() {
    return measurements.stream()
        .collect(Collectors.groupingBy(Measurement::work, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(results -> new Line(results.get(0).work(), results.get(0).kind(), results))
        .toList();
  }

  /**
   * Returns a Markdown table. A cell has the wall time and, where measured, the CPU time of tasks.
   */
  public String table() {
    List<String> contenders = measurements.stream().map(Measurement::contender).distinct().toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.of(List.of(suite + ", ms"), contenders, List.of("Best peer / Pixels"))
            .flatMap(List::stream)
            .toList());
    for (Line line : lines()) {
      List<String> cells = new ArrayList<>(List.of(line.work()));
      for (String contender : contenders) {
        cells.add(
            line.results().stream()
                .filter(m -> m.contender().equals(contender))
                .findAny()
                .map(m -> pair("%.0f", m.value(), m.cpuMillis()))
                .orElse(""));
      }
      cells.add(pair("%.2fx", line.ratio(Measurement::value), line.ratio(Measurement::cpuMillis)));
      rows.add(cells);
    }
    List<Line> headlines =
        lines().stream().filter(line -> line.kind() == Measurement.Kind.HEADLINE).toList();
    if (!headlines.isEmpty()) {
      List<String> cells =
          new ArrayList<>(List.of("Geometric mean of the first " + headlines.size()));
      cells.addAll(Collections.nCopies(contenders.size(), ""));
      cells.add(
          pair(
              "%.2fx",
              geometricMean(headlines, Measurement::value),
              geometricMean(headlines, Measurement::cpuMillis)));
      rows.add(cells);
    }
    return markdown(rows);
  }

  private static double geometricMean(List<Line> lines, ToDoubleFunction<Measurement> figure) {
    return Math.exp(
        lines.stream().mapToDouble(line -> Math.log(line.ratio(figure))).average().orElseThrow());
  }

  private static String pair(String format, double wall, double cpu) {
    return Double.isNaN(wall)
        ? ""
        : String.format(
            Locale.ROOT, Double.isNaN(cpu) ? format : format + " / " + format, wall, cpu);
  }

  private static String markdown(List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElseThrow())
            .toArray();
    List<List<String>> all = new ArrayList<>(rows);
    all.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(i -> "-".repeat(widths[i] - 1) + (i == 0 ? "-" : ":"))
            .toList());
    return all.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        i -> String.format((i == 0 ? "%-" : "%") + widths[i] + "s", row.get(i)))
                    .collect(joining(" | ", "| ", " |\n")))
        .collect(joining());
  }
}
