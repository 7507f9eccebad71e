package io.pixelsdb.pixels.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the SQL that the manual shows. */
class ManualIT extends Contract {
  private static final Pattern BLOCK = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);

  /** Runs a page's statements in one engine, until a comment names the other. */
  private void runPage(String page, Client first) throws IOException {
    Client client = first;
    String text = Files.readString(Path.of("../..", page));
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      for (String statement : block.group(1).strip().split(";\\s*", 0)) {
        if (statement.startsWith("-- ")) {
          client = statement.startsWith("-- Hive") ? Client.HIVE : Client.SPARK;
        }
        client.run(
            statement
                .replaceAll("(?m)^--.*\n", "")
                .replace("'/pixels/", "'" + outside("pixels") + "/"));
      }
    }
  }

  @Test
  void readme() throws IOException {
    runPage("README.md", Client.HIVE);

    assertRows("SELECT * FROM large_sales", "1|7.50|2024-02-29");
  }

  @Test
  void hiveAndUpstream() throws IOException {
    runPage("docs/hive.md", Client.HIVE);
    runPage("docs/upstream.md", Client.HIVE);

    for (String table : List.of("sales", "returns", "orders")) {
      assertThat(Client.SPARK.output("EXPLAIN SELECT * FROM " + table)).contains("PixelsScan");
    }
  }

  @Test
  void sparkAndCompaction() throws IOException {
    runPage("docs/spark.md", Client.SPARK);
    Client.SPARK.run("INSERT INTO orders VALUES (1, 2.50, DATE'2024-02-29')");
    runPage("docs/compaction.md", Client.SPARK);

    assertRows("SELECT * FROM orders", "1|2.50|2024-02-29");
  }
}
