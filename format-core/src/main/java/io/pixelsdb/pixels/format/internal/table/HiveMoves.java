package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Hive's own last step of an insert, which begins only once its files lie ready in a staging
 * directory, and acts on what it has seen at its start. An overwrite deletes the files that it has
 * listed. If the metastore lacked a partition, even an INSERT INTO replaces that directory. So a
 * new file or partition is safe from it when, after it was made, no files are found ready.
 */
public final class HiveMoves {
  private static final Duration MAX_WAIT = Duration.ofMinutes(2);

  /** For an insert to end. A client can keep its staging directory for much longer. */
  private static final Duration MAX_END_WAIT = Duration.ofSeconds(30);

  /** Whatever hive.exec.stagingdir says, the name goes on with the query's start. */
  private static final Pattern STAGING =
      Pattern.compile("\\.hive-staging.*|[._][^=]*_hive_\\d{4}-\\d\\d-\\d\\d_.*");

  private static final String RESULT = "-ext-";
  private static final String PENDING = "_tmp.";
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
    return STAGING.matcher(entry.getPath().getName()).matches();
  }

  /** Waits until no move into these tables or partitions is under way. */
  static void awaitInto(Collection<Path> directories, Configuration conf) throws IOException {
    for (Map.Entry<Path, List<Path>> home : byHome(directories).entrySet()) {
      new HiveMoves(home.getKey(), conf).await(home.getValue());
    }
    // An overwrite with no rows has no files ready.
    awaitEndsIn(directories, conf);
  }

  /** Waits a while for each insert whose job is over, and which so is about to store statistics. */
  public static void awaitEndsIn(Collection<Path> directories, Configuration conf)
      throws IOException {
    Instant deadline = Instant.now().plus(MAX_END_WAIT);
    List<HiveMoves> homes = new ArrayList<>();
    for (Path home : byHome(directories).keySet()) {
      homes.add(new HiveMoves(home, conf));
    }
    Parallel.forEach(homes, home -> home.awaitEnds(deadline));
  }

  /** Hive stages in the directory of the table, or of the part of a partition that it is told. */
  private static Map<Path, List<Path>> byHome(Collection<Path> directories) {
    Map<Path, List<Path>> byHome = new HashMap<>();
    for (Path directory : directories) {
      boolean isPartition = true;
      for (Path home = directory; home != null && isPartition; home = home.getParent()) {
        byHome.computeIfAbsent(home, key -> new ArrayList<>()).add(directory);
        isPartition = home.getName().contains("=");
      }
    }
    return byHome;
  }

  /** Whether Hive may be inserting into the table. */
  public boolean areExpected() throws IOException {
    return !stagingDirectories().isEmpty();
  }

  /** Waits until no files lie ready for these partitions. */
  public void await(Collection<Path> partitions) throws IOException {
    Instant deadline = Instant.now().plus(MAX_WAIT);
    for (Path result : results()) {
      for (Path given : partitions) {
        Path partition = Entries.qualified(fileSystems.of(given), given);
        if (partition.equals(table)) {
          awaitEmpty(result, deadline);
        } else if (Entries.isWithin(partition, table)) {
          awaitEmpty(TableFiles.child(result, TableFiles.nameBelow(table, partition)), deadline);
        }
      }
    }
  }

  private void awaitEnds(Instant deadline) throws IOException {
    for (Path staging : stagingDirectories()) {
      while (Instant.now().isBefore(deadline) && isEnding(Entries.of(fileSystem, staging))) {
        pause();
      }
    }
  }

  /** A running job has "_tmp.X". It ends by making X, or "_tmp.X.moved" if it has no rows. */
  private static boolean isEnding(List<FileStatus> staged) {
    Set<String> names = staged.stream().map(entry -> entry.getPath().getName()).collect(toSet());
    long longAgo = Instant.now().minus(MAX_END_WAIT).toEpochMilli();
    return names.stream()
            .filter(name -> name.startsWith(PENDING) && !name.endsWith(".moved"))
            .allMatch(name -> names.contains(name.substring(PENDING.length())))
        && staged.stream()
            .filter(entry -> isNamed(entry, RESULT) || isNamed(entry, PENDING + RESULT))
            .anyMatch(entry -> entry.getModificationTime() > longAgo);
  }

  private void awaitEmpty(Path ready, Instant deadline) throws IOException {
    // Each task leaves its counts of rows in such a directory, while the job still runs.
    while (!Entries.of(fileSystem, ready).stream()
        .allMatch(entry -> TableFiles.isHidden(entry) || isNamed(entry, "tmpstats-"))) {
      if (Instant.now().isAfter(deadline)) {
        throw new IOException(
            "Nothing was changed in "
                + table
                + ", since an insert of Hive's has yet to move its files there. If that was killed, delete "
                + ready);
      }
      pause();
    }
  }

  private void pause() throws IOException {
    Pause.of(POLL_NANOS, "The wait for Hive's insert into " + table + " was interrupted");
  }

  private static boolean isNamed(FileStatus entry, String prefix) {
    return entry.getPath().getName().startsWith(prefix);
  }

  /** The directories that hold the output of a finished job. */
  private List<Path> results() throws IOException {
    List<Path> results = new ArrayList<>();
    for (Path staging : stagingDirectories()) {
      for (FileStatus entry : Entries.of(fileSystem, staging)) {
        if (isNamed(entry, RESULT)) {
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
