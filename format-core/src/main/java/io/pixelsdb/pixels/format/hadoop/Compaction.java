package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.compact.Merge;
import io.pixelsdb.pixels.format.compact.MergePlanner;
import io.pixelsdb.pixels.format.compact.SourceFile;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.Parallel;
import io.pixelsdb.pixels.format.io.TailCachingFile;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Merges the small files of each partition under some directories. Readers see each row once at any
 * time, also if it is killed; the next run then clears up. See {@link Replacement} for how.
 *
 * <pre>{@code
 * Compaction.plan(List.of(table), conf, CompactOptions.from(conf::get)).run();
 * }</pre>
 */
public final class Compaction {
  /** Does the work of the tasks, perhaps on other machines. */
  @FunctionalInterface
  public interface Runner {
    /** Returns, for each task in order, the names that {@link MergeTask#run} gave for its rows. */
    List<List<String>> run(List<MergeTask> tasks) throws IOException;
  }

  private final String id = UUID.randomUUID().toString();
  private final Configuration conf;
  private final CompactOptions options;
  private final List<Partition> partitions = new ArrayList<>();
  private final Map<Path, String> leftAlone = new TreeMap<>();

  private final class Partition {
    final FileSystem fileSystem;
    final Path directory;
    final List<MergeTask> tasks = new ArrayList<>();
    final List<FileStatus> sources = new ArrayList<>();

    Partition(Path directory) throws IOException {
      this.fileSystem = HadoopFiles.fileSystem(directory, conf);
      this.directory = directory;
    }

    Path staging() {
      return Trace.STAGING.in(directory, id);
    }
  }

  private Compaction(Configuration conf, CompactOptions options) {
    this.conf = conf;
    this.options = options;
  }

  /** Reads the tails of the files, and changes nothing. */
  public static Compaction plan(List<Path> directories, Configuration conf, CompactOptions options)
      throws IOException {
    Map<Path, Set<FileStatus>> filesByPartition = new TreeMap<>();
    for (Path given : directories) {
      FileSystem fileSystem = HadoopFiles.fileSystem(given, conf);
      FileStatus root = fileSystem.getFileStatus(given);
      if (!root.isDirectory()) {
        throw new IOException(
            given + " is a file. Compaction takes the directory of a table or partition");
      }
      checkNoStreamOwns(fileSystem, root.getPath());
      for (FileStatus file : TableFiles.list(root.getPath(), conf)) {
        // Only the branches of a UNION are sure to belong to the directory above them.
        Path directory = TableFiles.partitionOf(file.getPath());
        if (directory.depth() < root.getPath().depth()) {
          throw new IOException(given + " is one branch of a UNION. Compact " + directory);
        }
        filesByPartition.computeIfAbsent(directory, key -> new HashSet<>()).add(file);
      }
    }
    Compaction compaction = new Compaction(conf, options);
    for (Map.Entry<Path, Set<FileStatus>> entry : filesByPartition.entrySet()) {
      compaction.plan(entry.getKey(), new ArrayList<>(entry.getValue()));
    }
    return compaction;
  }

  private static void checkNoStreamOwns(FileSystem fileSystem, Path directory) throws IOException {
    for (Path above = directory;
        above != null;
        above = above.getName().contains("=") ? above.getParent() : null) {
      if (fileSystem.exists(TableFiles.child(above, "_spark_metadata"))) {
        throw new IOException(
            above
                + " is written by a Spark stream, whose log lists its files by name. It cannot be compacted");
      }
    }
  }

  private void plan(Path directory, List<FileStatus> files) throws IOException {
    Partition partition = new Partition(directory);
    files.sort(
        Comparator.comparingLong(FileStatus::getModificationTime)
            .thenComparing(FileStatus::getPath));
    Map<Schema, Schema> schemas = new ConcurrentHashMap<>();
    List<SourceFile> sources =
        Parallel.map(
            files,
            status -> {
              try (InputFile file =
                  new TailCachingFile(
                      HadoopInputFile.open(
                          partition.fileSystem, status.getPath(), status.getLen()))) {
                return new SourceFile(
                    TableFiles.nameBelow(directory, status.getPath()),
                    file,
                    options,
                    schema -> schemas.computeIfAbsent(schema, key -> key));
              }
            });
    MergePlanner planner = new MergePlanner(sources, options);
    planner.leftAlone.forEach(
        (name, reason) -> leftAlone.put(TableFiles.child(directory, name), reason));
    Set<Path> merged = new HashSet<>();
    for (Merge merge : planner.merges) {
      MergeTask task = new MergeTask(merge, directory.toUri(), id);
      partition.tasks.add(task);
      merged.addAll(task.sources());
    }
    files.stream().filter(file -> merged.contains(file.getPath())).forEach(partition.sources::add);
    partitions.add(partition);
  }

  public List<MergeTask> tasks() {
    return partitions.stream().flatMap(partition -> partition.tasks.stream()).collect(toList());
  }

  /** The plan: a line for each file to be made, and one for each reason to leave files alone. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    for (MergeTask task : tasks()) {
      Merge merge = task.merge;
      lines.add(
          String.format(
              Locale.ROOT,
              "%s%s: merge %d files, %,d rows, %.1f MB (copy %d, encode %d anew)",
              task.directory(),
              merge.bucket.isEmpty() ? "" : ", bucket " + merge.bucket,
              merge.sources.size(),
              merge.rowCount(),
              (double) merge.bytes() / 1e6,
              merge.copied().size(),
              merge.sources.size() - merge.copied().size()));
    }
    Map<String, List<Path>> byReason = new TreeMap<>();
    leftAlone.forEach(
        (file, reason) -> byReason.computeIfAbsent(reason, key -> new ArrayList<>()).add(file));
    byReason.forEach(
        (reason, files) ->
            lines.add(
                files.get(0)
                    + (files.size() > 1 ? " and " + (files.size() - 1) + " like it" : "")
                    + ": leave, since "
                    + reason));
    return lines.isEmpty() ? Collections.singletonList("Nothing to merge") : lines;
  }

  /** The small files that cannot be merged, each with the reason. */
  public Map<Path, String> leftAlone() {
    return Collections.unmodifiableMap(leftAlone);
  }

  /** Runs it on this thread. */
  public void run() throws IOException {
    run(
        tasks -> {
          List<List<String>> names = new ArrayList<>();
          for (MergeTask task : tasks) {
            names.add(Collections.singletonList(task.run(conf)));
          }
          return names;
        });
  }

  @SuppressWarnings("try")
  public void run(Runner runner) throws IOException {
    settleOtherRuns(partitions);
    List<Partition> changing =
        partitions.stream().filter(partition -> !partition.tasks.isEmpty()).collect(toList());
    if (changing.isEmpty()) {
      return;
    }
    List<Replacement> own = new ArrayList<>();
    try (Closeable staging = () -> deleteStaging(changing);
        Closeable settling = () -> settle(own)) {
      Iterator<List<String>> results = runner.run(tasks()).iterator();
      for (Partition partition : changing) {
        List<String> targets = new ArrayList<>();
        partition.tasks.forEach(task -> targets.addAll(results.next()));
        checkRowCount(partition, targets);
        Replacement replacement =
            Replacement.of(
                partition.fileSystem, partition.directory, id, partition.sources, targets);
        own.add(replacement);
        replacement.announce();
      }
      pause(Replacement.MAX_LISTING_NANOS);
      // Of two runs that have announced, at least one sees the other here.
      settleOtherRuns(changing);
      for (Replacement replacement : own) {
        replacement.moveIn(conf);
      }
    }
    for (Replacement replacement : own) {
      if (!replacement.isPublished()) {
        throw replacement.interference();
      }
    }
  }

  private void deleteStaging(List<Partition> changing) throws IOException {
    for (Partition partition : changing) {
      Entries.delete(partition.fileSystem, partition.staging(), /* recursive= */ true);
    }
  }

  private void settleOtherRuns(List<Partition> where) throws IOException {
    List<Replacement> others = new ArrayList<>();
    Parallel.map(
            where,
            partition -> Replacement.interruptOthers(partition.fileSystem, partition.directory, id))
        .forEach(others::addAll);
    settle(others);
  }

  private void checkRowCount(Partition partition, List<String> targets) throws IOException {
    long written =
        Parallel.map(
                targets,
                name -> {
                  Path path = TableFiles.child(partition.staging(), name);
                  try (PixelsReader reader =
                      PixelsReader.open(
                          HadoopInputFile.open(
                              partition.fileSystem,
                              path,
                              partition.fileSystem.getFileStatus(path).getLen()))) {
                    return reader.rowCount();
                  }
                })
            .stream()
            .mapToLong(Long::longValue)
            .sum();
    long expected = partition.tasks.stream().mapToLong(task -> task.merge.rowCount()).sum();
    if (written != expected) {
      throw new IOException(
          partition.directory
              + " is left as it was: the merged files have "
              + written
              + " rows, not "
              + expected);
    }
  }

  /** Finishes those whose new files have all arrived, and undoes the others. */
  private void settle(List<Replacement> replacements) throws IOException {
    if (Parallel.map(replacements, Replacement::checkComplete).contains(true)) {
      pause(TimeUnit.SECONDS.toNanos(Settings.COMPACT_GRACE_SECONDS.get(options.settings()::get)));
    }
    if (Parallel.map(replacements, Replacement::decide).contains(false)) {
      pause(Replacement.MAX_LISTING_NANOS);
    }
    for (Replacement replacement : replacements) {
      replacement.clearUp();
    }
  }

  private static void pause(long nanos) throws InterruptedIOException {
    try {
      TimeUnit.NANOSECONDS.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The compaction was interrupted. Run it again to finish it");
    }
  }
}
