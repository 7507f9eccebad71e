package io.pixelsdb.pixels.format.internal.table;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Lets any number of processes agree on yes or no, though each may stall or die at any point. It
 * asks of the file system only that what was made can be seen, so object stores will do.
 *
 * <p>Each round is an adopt-commit step. Whoever ends one without meeting the other answer has
 * proposed before anyone wished otherwise, so all the others adopt that proposal.
 */
final class Ballot {
  private final FileSystem fileSystem;
  private final Path directory;

  Ballot(FileSystem fileSystem, Path directory) {
    this.fileSystem = fileSystem;
    this.directory = directory;
  }

  /** Returns the same to every caller, and only what one of them has wished. */
  boolean decide(boolean wish) throws IOException {
    boolean answer = wish;
    for (int round = 0; ; round++) {
      put(mark(round, "wish", answer));
      if (fileSystem.exists(mark(round, "proposal", !answer))) {
        answer = !answer;
      } else {
        put(mark(round, "proposal", answer));
      }
      if (!fileSystem.exists(mark(round, "wish", !answer))) {
        return answer;
      }
    }
  }

  /** Whether the first round has made the answer yes. It takes no part, and may miss a yes. */
  boolean isUnopposedYes() throws IOException {
    return fileSystem.exists(mark(0, "proposal", true))
        && !fileSystem.exists(mark(0, "wish", false));
  }

  private Path mark(int round, String kind, boolean answer) {
    return new Path(directory, round + "-" + kind + "-" + answer);
  }

  /** As a directory, which several processes may make at once. */
  private void put(Path mark) throws IOException {
    if (!fileSystem.mkdirs(mark)) {
      throw new IOException("Cannot make " + mark);
    }
  }
}
