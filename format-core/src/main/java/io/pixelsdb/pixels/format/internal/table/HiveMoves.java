package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The last step of Hive's inserts into dynamic partitions. If the metastore lacks a partition, even
 * an INSERT INTO deletes that directory and puts its own there. It asks the metastore only once its
 * files lie ready in its staging directory. So a partition is safe to add to when it is registered
 * and, after that, no such files are found for it.
 */
public final class HiveMoves {
  private static final Duration MAX_WAIT = Duration.ofMinutes(2);
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final FileSystems fileSystems;
  private final FileSystem fileSystem;
  private final Path table;

  public HiveMoves(Path table, Configuration conf) throws IOException {
    this.fileSystems = new FileSystems(conf);
    this.fileSystem = fileSystems.of(table);
    this.table = Entries.qualified(fileSystem, table);
  }

  static boolean isStaging(FileStatus entry) {
    return entry.getPath().getName().startsWith(".hive-staging");
  }

  /** Whether Hive may be inserting into the table. */
  public boolean areExpected() throws IOException {
    return !stagingDirectories().isEmpty();
  }

  /** Waits until no files lie ready for these registered partitions. */
  public void await(Collection<Path> partitions) throws IOException {
    Instant deadline = Instant.now().plus(MAX_WAIT);
    for (Path result : results()) {
      for (Path given : partitions) {
        Path partition = Entries.qualified(fileSystems.of(given), given);
        if (Entries.isWithin(partition, table)) {
          awaitEmpty(TableFiles.child(result, TableFiles.nameBelow(table, partition)), deadline);
        }
      }
    }
  }

  private void awaitEmpty(Path ready, Instant deadline) throws IOException {
    while (!Entries.of(fileSystem, ready).stream().allMatch(TableFiles::isHidden)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IOException(
            "Nothing was written to "
                + table
                + ", since Hive may yet replace a partition's directory. If that insert was killed, delete "
                + ready);
      }
      Pause.of(POLL_NANOS, "The wait for Hive's insert into " + table + " was interrupted");
    }
  }

  /** The directories that hold the output of a finished job. */
  private List<Path> results() throws IOException {
    List<Path> results = new ArrayList<>();
    for (Path staging : stagingDirectories()) {
      for (FileStatus entry : Entries.of(fileSystem, staging)) {
        if (entry.getPath().getName().startsWith("-ext-")) {
          results.add(entry.getPath());
        }
      }
    }
    return results;
  }

  private List<Path> stagingDirectories() throws IOException {
    return Entries.of(fileSystem, table).stream()
        .filter(HiveMoves::isStaging)
        .map(FileStatus::getPath)
        .collect(toList());
  }
}
