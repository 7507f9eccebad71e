package io.pixelsdb.pixels.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code pixels sql} as a process, on real engines. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SqlCommandIT {
  @TempDir Path directory;

  @Test
  void enginesShareTablesThatOutliveAKill() throws Exception {
    Process shell = start("--engine", "hive", "--force");
    List<ProcessHandle> children;
    try {
      Writer script = shell.outputWriter(UTF_8);
      script.write(
          """
          CREATE TABLE t (id INT, name STRING) STORED AS ORC;
          !spark
          INSERT INTO t VALUES (1, 'é;'), (2, NULL);
          SELECT * FROM missing;
          !hive
          SELECT * FROM t WHERE id = 1;
          SELECT reflect('java.lang.Thread', 'sleep', 60000L);
          """);
      script.flush();
      assertThat(shell.inputReader(UTF_8).readLine()).isEqualTo("1\té;");
      assertFails(start("-e", "SELECT 1"), "is in use by another process");
      children = shell.children().toList();
    } finally {
      shell.destroyForcibly();
    }
    assertThat(children).hasSize(3);
    for (ProcessHandle child : children) {
      child.onExit().get(30, SECONDS);
    }

    Process again =
        start("--engine", "hive", "-e", "SELECT * FROM t WHERE id = 2; SELECT * FROM no; SELECT 3");
    assertThat(again.inputReader(UTF_8).lines()).containsExactly("2\tNULL");
    assertThat(again.errorReader(UTF_8).lines())
        .satisfiesExactly(
            line -> assertThat(line).matches("1 row in \\d+\\.\\d{3} s"),
            line -> assertThat(line).startsWith("Error: ").endsWith("Table not found 'no'"));
    assertThat(again.waitFor()).isEqualTo(1);
  }

  @Test
  void runsTheScriptOfTheManual() throws Exception {
    String page = Files.readString(Path.of("../docs/command.md"));
    String script = page.substring(page.indexOf("<<'SQL'") + 7, page.indexOf("\nSQL\n"));

    Process shell = start("-e", script);

    assertThat(shell.inputReader(UTF_8).lines()).containsExactly("1");
    assertThat(shell.waitFor()).isZero();
  }

  @Test
  void refusesBadInputWithoutStartingAnEngine() throws Exception {
    Path notUtf8 = Files.write(directory.resolve("latin1.sql"), new byte[] {(byte) 0xE9, ';'});

    assertFails(start("-f", "missing.sql"), "missing.sql does not exist");
    assertFails(start("-f", notUtf8.toString()), "not UTF-8");
    assertFails(start("-e", "!presto"), "!presto is not a command");
  }

  private static void assertFails(Process process, String reason) throws InterruptedException {
    assertThat(process.errorReader(UTF_8).lines()).singleElement().asString().contains(reason);
    assertThat(process.waitFor()).isEqualTo(1);
  }

  private Process start(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED"); // As the launcher does.
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(PixelsCommand.class.getName(), "sql", "--warehouse", "a warehouse"));
    command.addAll(List.of(arguments));
    ProcessBuilder process = new ProcessBuilder(command).directory(directory.toFile());
    process.environment().put("LC_ALL", "C");
    return process.start();
  }
}
