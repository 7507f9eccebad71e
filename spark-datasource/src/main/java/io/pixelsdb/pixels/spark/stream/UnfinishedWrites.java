package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.format.internal.table.WriteManifest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Holds a batch back while it has files that no query would read. Spark's source takes any. */
final class UnfinishedWrites {
  private static final Duration MAX_WAIT = Duration.ofMinutes(10);
  private static final long POLL_MILLIS = 200;

  private UnfinishedWrites() {}

  /** Returns once each file is committed or gone, and says whether it had to wait. */
  static boolean await(List<Path> files, Configuration conf)
      throws IOException, InterruptedException {
    Set<Path> taken = Set.copyOf(files);
    Instant deadline = Instant.now().plus(MAX_WAIT);
    boolean hasWaited = false;
    for (Path directory : files.stream().map(Path::getParent).distinct().toList()) {
      while (true) {
        List<Path> hidden =
            WriteManifest.hiddenIn(directory, conf).stream()
                .map(FileStatus::getPath)
                .filter(taken::contains)
                .toList();
        if (hidden.isEmpty()) {
          break;
        } else if (Instant.now().isAfter(deadline)) {
          throw new IOException(
              "Cannot stream "
                  + directory
                  + ": a write to it has not finished in "
                  + MAX_WAIT.toMinutes()
                  + " minutes. If its job is dead, delete "
                  + hidden);
        }
        hasWaited = true;
        Thread.sleep(POLL_MILLIS);
      }
    }
    return hasWaited;
  }
}
