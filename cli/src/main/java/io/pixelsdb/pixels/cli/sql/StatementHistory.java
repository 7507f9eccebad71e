package io.pixelsdb.pixels.cli.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** The prompt's history. Lines wait for the end of their statement, which may name a secret. */
final class StatementHistory extends DefaultHistory {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(storage|secret|account|access|private|encryption)\\.?key"
              + "|\\.secret|(session|fixed)\\.token|password");

  private final List<String> waiting = new ArrayList<>();

  /** Creates the file if it is missing, and leaves it to its owner alone. */
  static Path privateFile(Path file) throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    return Files.exists(file)
        ? Files.setPosixFilePermissions(file, ownerOnly)
        : Files.createFile(file, PosixFilePermissions.asFileAttribute(ownerOnly));
  }

  @Override
  public void add(Instant time, String line) {
    waiting.add(line);
    moveToEnd();
  }

  /** Keeps the lines that wait, unless any of them names a secret. */
  void endStatement() {
    if (waiting.stream().noneMatch(SECRET_NAME.asPredicate())) {
      waiting.forEach(line -> super.add(Instant.now(), line));
    }
    waiting.clear();
  }
}
