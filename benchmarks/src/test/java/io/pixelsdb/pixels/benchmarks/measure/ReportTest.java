package io.pixelsdb.pixels.benchmarks.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void eachQueryIsComparedWithItsOwnBestPeer() {
    Report report =
        new Report(
            "S",
            List.of(
                new Measurement("a", Kind.HEADLINE, "Pixels", 10, 10),
                new Measurement("a", Kind.HEADLINE, "X", 80, 20),
                new Measurement("a", Kind.HEADLINE, "Y", 90, 10),
                new Measurement("b", Kind.HEADLINE, "Pixels", 20, 10),
                new Measurement("b", Kind.HEADLINE, "X", 90, 90),
                new Measurement("b", Kind.HEADLINE, "Y", 10, 90),
                Measurement.size("t", "Pixels", 4),
                Measurement.size("t", "X", 1)));
    assertThat(
            report
                .table()
                .lines()
                .skip(2)
                .map(line -> line.replaceAll(".*\\| +(\\S.*) \\|$", "$1")))
        .containsExactly("8.00x / 1.00x", "0.50x / 9.00x", "0.25x", "2.00x / 3.00x");
    assertThat(Chart.draw(List.of(report))).contains("8.00x", "0.50x").doesNotContain("0.25x");
  }

  @Test
  void aVariantOfPixelsIsNoPeerAndNewerResultsReplaceOlderOnes() {
    Report report =
        new Report(
                "S",
                List.of(
                    time("a", "Pixels", 1),
                    time("a", "X", 1),
                    time("b", "Pixels", 10),
                    time("b", "Pixels zstd", 20),
                    time("b", "X", 40)))
            .updatedBy(
                List.of(time("a", "Pixels", 2), time("a", "Pixels zstd", 1), time("a", "X", 6)));
    assertThat(report.table().replace(" ", "").lines().filter(line -> !line.contains("--")))
        .containsExactly(
            "|S,ms|Pixels|Pixelszstd|X|Bestpeer/Pixels|Bestpeer/Pixelszstd|",
            "|a|2|1|6|3.00x|6.00x|",
            "|b|10|20|40|4.00x|2.00x|");
  }

  private static Measurement time(String work, String contender, double millis) {
    return new Measurement(work, Kind.TIME, contender, millis, Double.NaN);
  }

  @Test
  void aRaceFailsWhenAnswersDifferByMoreThanOrderAndRounding() throws IOException {
    Race race = new Race(List.of("Pixels", "X"), name -> !name.equals("unwanted"), () -> 0);
    race.run("unwanted", Kind.TIME, 0, 1, name -> List.of());
    race.run(
        "same",
        Kind.TIME,
        0,
        1,
        name ->
            name.equals("X")
                ? List.of(List.of("b", 0.3), List.of("a", 1))
                : List.of(List.of("a", 1), List.of("b", 0.1 + 0.2)));
    assertThat(race.measurements())
        .extracting(Measurement::contender)
        .containsExactly("Pixels", "X");
    assertThatThrownBy(
            () -> race.run("other", Kind.TIME, 0, 1, name -> List.of(List.of(name.length()))))
        .hasMessage("other: X and Pixels give different answers");
  }
}
