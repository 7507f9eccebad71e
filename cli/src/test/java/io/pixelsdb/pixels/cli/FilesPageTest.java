package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/files.md. */
class FilesPageTest extends CommandFixture {
  /** A line with brackets is a synopsis. */
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)^    (?:\\$ )?\\./pixels ([^\\[\\n]*)$");

  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+");

  @Test
  void eachExampleDoesWhatThePageSays() throws IOException {
    pixels(
        "orders/000000_0",
        "id int, total int, day date, address struct<city:string>",
        List.of(1, 750, LocalDate.of(2024, 2, 29), List.of("Oslo")),
        List.of(2, 990, LocalDate.of(2024, 2, 29), List.of("Bern")));
    text("sales.csv", "id,total\n1,7.5\n");

    List<String> outputs =
        EXAMPLE
            .matcher(Files.readString(Path.of("../docs/files.md")))
            .results()
            .map(example -> succeed(arguments(example.group(1))).out())
            .toList();

    assertThat(outputs).hasSize(4);
    assertThat(outputs.get(0)).contains("750").doesNotContain("990");
    assertThat(outputs.get(1)).contains("000000_0: OK, 2 rows.");
    assertThat(rows(folder.resolve("sales.pxl"))).contains("\"total\":7.50");
    assertThat(rows(convert(folder.resolve("orders.parquet")))).contains("Oslo", "Bern");
  }

  /** Splits as a shell does, and puts the paths into the test's folder. */
  private Object[] arguments(String line) {
    return WORD.matcher(line.replace("hdfs://lake/", ""))
        .results()
        .map(word -> word.group().replaceFirst("^([\"'])(.*)\\1$", "$2"))
        .map(word -> word.matches("(orders|sales)[./a-z]*") ? folder.resolve(word) : word)
        .toArray();
  }
}
