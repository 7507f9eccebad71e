package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompactCommandTest extends CommandFixture {
  @Test
  void showsThePlanAndThenMergesInTheWorkloadsOrder() throws IOException {
    pixels("my table/p=1/a.pxl", "a int, b int, c int", List.of(1, 2, 3));
    pixels("my table/p=1/b.pxl", "a int, b int, c int", List.of(4, 5, 6));
    Path table = folder.resolve("my table");
    String before = rows(table);

    assertThat(succeed("compact", table, "--dry-run").out()).contains("p=1: merge 2 files, 2 rows");
    assertThat(table.resolve("p=1/a.pxl")).exists();
    Path workload = text("queries.csv", "\uFEFFA;C\r\n\r\n");
    succeed("compact", table, "--workload", workload, "--set", "pixels.compact.grace.seconds=1");

    assertThat(table.resolve("p=1").toFile().list((parent, name) -> name.endsWith(".pxl")))
        .hasSize(1);
    assertThat(rows(table)).isEqualTo(before);
    assertThat(succeed("compact", table, "--workload", workload).out())
        .contains("Nothing to merge");
    assertThat(
            succeed(
                    "compact",
                    table,
                    "--workload",
                    text("other.sql", "SELECT a, b FROM t"),
                    "--dry-run")
                .out())
        .contains("merge 1 files");
  }

  @Test
  void leavesFilesThatMayBeBucketsUnlessTold() throws IOException {
    pixels("t/000000_0", "a int", List.of(1));
    pixels("t/000001_0", "a int", List.of(2));

    assertThat(succeed("compact", folder.resolve("t")).out())
        .contains("whether its table has buckets");
    assertThat(succeed("compact", folder.resolve("t"), "--buckets", "none", "--dry-run").out())
        .contains("merge 2 files");
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    Path file = pixels("t/a.pxl", "a int", List.of(1));

    assertThat(fail("compact", folder.resolve("absent"))).contains("absent");
    assertThat(fail("compact", file)).contains("is a file");
    assertThat(fail("compact", file.getParent(), "--target-size", "big"))
        .contains("pixels.compact.target.size", "'big'");
    assertThat(fail("compact", file.getParent(), "--set", "pixels.size=1"))
        .contains("no setting 'pixels.size'");
    assertThat(fail("compact", file.getParent(), "--workload", text("w.txt", "x, y")))
        .contains("names no column");
    text("t/notes.txt", "not a table");
    assertThat(fail("compact", file.getParent())).contains("notes.txt");
  }
}
