package io.pixelsdb.pixels.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Has Jazzer give the command text files and conditions, for {@code -Dpixels.fuzz.seconds}. */
public class FuzzTest extends CommandFixture {
  private static final Path FOLDER = Path.of("target", "fuzz");

  /** The last character picks the use: a CSV file, JSON Lines, or a condition. */
  private static final List<String> SEEDS =
      List.of(
          "n,d,s,day,at\n1,2.50,\"a,\"\"b\",2024-01-31,2024-01-31 10:00:00.5\n-3,1e5,,1969-12-31,\n0",
          "title\r\n\r\nn;d;b\r\n007;2,5;true\r\n1;-0,25;false\r\n0",
          "{\"n\":1,\"a\":[1,2.5,null],\"o\":{\"at\":\"2024-01-31T10:00:00Z\"}}\n{\"n\":\"x\"}\n1",
          "n in (1, 2) and not (s like 'a\\_%' or d >= 1.5e2) or day < '2024-01-31' or s is null2");

  public static void fuzzerTestOneInput(FuzzedDataProvider input) throws IOException {
    int use = Math.floorMod(input.consumeByte(), 3);
    byte[] bytes = input.consumeRemainingAsBytes();
    Path table = FOLDER.resolve("table.pxl");
    Path output = FOLDER.resolve("out.pxl");
    Files.deleteIfExists(output);

    Result result =
        use == 2
            ? run("cat", table, "--where=" + new String(bytes, UTF_8))
            : run(
                "convert",
                Files.write(FOLDER.resolve(use == 0 ? "in.csv" : "in.jsonl"), bytes),
                output);

    if (result.status() != 0) {
      assertThat(result.err()).containsAnyOf("in.csv", "in.jsonl", "--where");
      assertThat(output).doesNotExist();
    } else if (use != 2) {
      succeed("verify", output);
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "pixels.fuzz.seconds", matches = "\\d+")
  void anyTextGivesRowsOrAMessageThatNamesIt() throws Exception {
    Path corpus = Files.createDirectories(FOLDER.resolve("corpus"));
    for (String seed : SEEDS) {
      Files.writeString(corpus.resolve("seed" + seed.hashCode()), seed);
    }
    Files.copy(
        pixels(
            "table.pxl",
            "n int, d decimal(9,2), s string, day date",
            Arrays.asList(1, null, "a", null)),
        FOLDER.resolve("table.pxl"),
        StandardCopyOption.REPLACE_EXISTING);

    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + FuzzTest.class.getName(),
                "--instrumentation_includes=io.pixelsdb.pixels.cli.**",
                "--reproducer_path=" + FOLDER,
                "-artifact_prefix=" + FOLDER + "/",
                "-timeout=60",
                "-seed=" + Long.getLong("pixels.fuzz.seed", 0),
                "-max_total_time=" + Long.getLong("pixels.fuzz.seconds"),
                corpus.toString())
            .redirectErrorStream(true)
            .redirectOutput(FOLDER.resolve("log").toFile())
            .start();

    assertThat(jazzer.waitFor()).as("see %s", FOLDER.resolve("log")).isZero();
  }
}
