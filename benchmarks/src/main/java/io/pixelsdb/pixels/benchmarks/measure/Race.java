package io.pixelsdb.pixels.benchmarks.measure;

import io.pixelsdb.pixels.benchmarks.data.Workbench;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Times contenders in turn, so that a slow spell of the machine falls on all of them. */
public final class Race {
  /** Sums of doubles depend on their order, and so on how a format is split. */
  private static final double TOLERANCE = 1e-9;

  /** Does the work once, and returns its rows. */
  @FunctionalInterface
  public interface Work {
    List<? extends List<?>> run(String contender) throws IOException;
  }

  private final List<String> contenders;
  private final Predicate<String> isWanted;
  private final DoubleSupplier cpuMillis;
  private final List<Measurement> measurements = new ArrayList<>();

  /** The predicate picks work by name, and the supplier gives the CPU time used so far, or NaN. */
  public Race(List<String> contenders, Predicate<String> isWanted, DoubleSupplier cpuMillis) {
    this.isWanted = isWanted;
    this.contenders = contenders;
    this.cpuMillis = cpuMillis;
  }

  /** Records each contender's median, and fails if any answer differs from the first. */
  public void run(String name, Measurement.Kind kind, int warmUps, int rounds, Work work)
      throws IOException {
    if (!isWanted.test(name)) {
      return;
    }
    Workbench.progress("Timing " + name);
    double[][] wall = new double[contenders.size()][warmUps + rounds];
    double[][] cpu = new double[contenders.size()][warmUps + rounds];
    List<? extends List<?>> expected = null;
    for (int round = 0; round < warmUps + rounds; round++) {
      for (int turn = 0; turn < contenders.size(); turn++) {
        int i = (turn + round) % contenders.size();
        double cpuBefore = cpuMillis.getAsDouble();
        long start = System.nanoTime();
        List<? extends List<?>> rows = work.run(contenders.get(i));
        wall[i][round] = (double) (System.nanoTime() - start) / 1e6;
        cpu[i][round] = cpuMillis.getAsDouble() - cpuBefore;
        expected = expected == null ? rows : expected;
        if (!isSameAnswer(expected, rows)) {
          throw new IllegalStateException(
              name
                  + ": "
                  + contenders.get(i)
                  + " and "
                  + contenders.get(0)
                  + " give different answers");
        }
      }
    }
    for (int i = 0; i < contenders.size(); i++) {
      measurements.add(
          new Measurement(
              name, kind, contenders.get(i), median(wall[i], warmUps), median(cpu[i], warmUps)));
    }
  }

  public void add(Measurement measurement) {
    measurements.add(measurement);
  }

  public List<Measurement> measurements() {
    return List.copyOf(measurements);
  }

  private static double median(double[] values, int skipped) {
    double[] sorted = Arrays.stream(values).skip(skipped).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  static boolean isSameAnswer(List<? extends List<?>> left, List<? extends List<?>> right) {
    List<?> x =
        left.stream().sorted(Comparator.comparing(Object::toString)).flatMap(List::stream).toList();
    List<?> y =
        right.stream()
            .sorted(Comparator.comparing(Object::toString))
            .flatMap(List::stream)
            .toList();
    return x.size() == y.size()
        && IntStream.range(0, x.size())
            .allMatch(i ->
                Objects.equals(x.get(i), y.get(i))
                    || (x.get(i) instanceof Double a
                        && y.get(i) instanceof Double b
                        && Math.abs(a - b) <= TOLERANCE * Math.abs(a)));
  }
}
