package io.pixelsdb.pixels.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.verify.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs Jazzer in a small heap: a few thousand inputs from a fixed seed, or for {@code
 * -Dpixels.fuzz.seconds} on each target. What it finds is in {@code target/fuzz}.
 */
class FuzzTest {
  @ParameterizedTest
  @ValueSource(
      classes = {FuzzTargets.Bytes.class, FuzzTargets.Forgeries.class, FuzzTargets.Text.class})
  void noInputHangsOrExhaustsTheHeapOrGetsABareException(Class<?> target) throws Exception {
    Path folder = Path.of("target", "fuzz", target.getSimpleName());
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    if (target == FuzzTargets.Bytes.class) {
      for (byte[] seed : FuzzTargets.seeds()) {
        Files.write(corpus.resolve("seed" + Arrays.hashCode(seed)), seed);
      }
    }
    Long seconds = Long.getLong("pixels.fuzz.seconds");
    Path log = folder.resolve("log");

    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=io.pixelsdb.pixels.format.**",
                "--instrumentation_excludes=io.pixelsdb.pixels.format.internal.wire.Wire**",
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + "/",
                "-timeout=60",
                "-rss_limit_mb=0",
                seconds == null ? "-seed=1" : "-seed=0",
                seconds == null ? "-runs=3000" : "-max_total_time=" + seconds,
                corpus.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    int exit = jazzer.waitFor();
    String output = Files.readString(log, ISO_8859_1);
    assertThat(exit).as(output.substring(Math.max(0, output.length() - 5000))).isZero();
    assertThat(output).containsPattern("Done \\d+ runs");
  }

  static Stream<Path> findings() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz-findings"))) {
      return files.sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("findings")
  void whatItFoundGivesRowsOrAnErrorThatNamesTheFile(Path finding) throws IOException {
    for (int use = 0; use < FileUses.COUNT; use++) {
      FileUses.tryOn(MemoryFile.of(Files.readAllBytes(finding)), use, new Random(use));
    }
    assertThatThrownBy(() -> Verification.of(finding))
        .isInstanceOfAny(CorruptFileException.class, UnsupportedFeatureException.class)
        .hasMessageContaining(finding.getFileName().toString());
  }
}
