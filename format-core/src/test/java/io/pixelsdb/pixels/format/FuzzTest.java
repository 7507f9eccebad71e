package io.pixelsdb.pixels.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs Jazzer in a small heap, for {@code -Dpixels.fuzz.seconds} on each target. What it finds is
 * in {@code target/fuzz}.
 */
class FuzzTest {
  @ParameterizedTest
  @EnabledIfSystemProperty(named = "pixels.fuzz.seconds", matches = "\\d+")
  @ValueSource(
      classes = {FuzzTargets.Bytes.class, FuzzTargets.Forgeries.class, FuzzTargets.Text.class})
  void noInputHangsOrExhaustsTheHeapOrGetsABareException(Class<?> target) throws Exception {
    Path folder = Path.of("target", "fuzz", target.getSimpleName());
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    if (target == FuzzTargets.Bytes.class) {
      for (byte[] seed : Forger.seeds()) {
        Files.write(corpus.resolve("seed" + Arrays.hashCode(seed)), seed);
      }
    }
    long seconds = Long.getLong("pixels.fuzz.seconds");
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
                "-len_control=0",
                "-seed=" + Long.getLong("pixels.fuzz.seed", 0),
                "-max_total_time=" + seconds,
                corpus.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    int exit = jazzer.waitFor();
    String output = Files.readString(log, ISO_8859_1);
    assertThat(exit).as(output.substring(Math.max(0, output.length() - 5000))).isZero();
    assertThat(output).containsPattern("Done \\d+ runs");
  }

  @Test
  void randomForgeriesGiveRowsOrAnErrorThatNamesTheFile() throws IOException {
    List<byte[]> seeds = Forger.seeds();
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      FuzzTargets.use(
          Forger.forge(seeds.get(i % seeds.size()), random), random.nextInt(FileUses.COUNT), i);
    }
  }
}
