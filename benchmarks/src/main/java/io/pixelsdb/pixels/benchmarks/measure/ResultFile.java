package io.pixelsdb.pixels.benchmarks.measure;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Measurements in a file, one to a line. */
public final class ResultFile {
  private ResultFile() {}

  public static void write(List<Measurement> measurements, Path file) throws IOException {
    Files.write(
        file,
        measurements.stream()
            .map(m ->
                Stream.of(m.work(), m.kind(), m.contender(), m.value(), m.cpuMillis())
                    .map(Object::toString)
                    .collect(joining("\t")))
            .toList());
  }

  public static List<Measurement> read(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(line -> line.split("\t", -1))
        .map(fields ->
            new Measurement(
                fields[0],
                Measurement.Kind.valueOf(fields[1]),
                fields[2],
                Double.parseDouble(fields[3]),
                Double.parseDouble(fields[4])))
        .toList();
  }
}
