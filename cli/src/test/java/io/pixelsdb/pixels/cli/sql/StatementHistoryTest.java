package io.pixelsdb.pixels.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementHistoryTest {
  @Test
  void theFileIsPrivateAndHasNoPartOfAStatementWithAKey(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("sql-history"));
    String typed =
        "ALTER TABLE t SET TBLPROPERTIES (\n'azure.table.storage.key' =\n'a2V5');\nSELECT\n1;\n";
    StatementHistory history = new StatementHistory();
    try (Terminal terminal =
        new DumbTerminal(
            new ByteArrayInputStream(typed.getBytes(UTF_8)), OutputStream.nullOutputStream())) {
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .history(history)
              .variable(LineReader.HISTORY_FILE, StatementHistory.privateFile(file))
              .build();
      for (int line = 0; line < 5; line++) {
        if (reader.readLine().endsWith(";")) {
          history.endStatement();
        }
      }
    }

    assertThat(Files.readString(file).replaceAll("(?m)^\\d+:", "")).isEqualTo("SELECT\n1;\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
