package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.compact.Merge;
import io.pixelsdb.pixels.format.compact.MergePlanner;
import io.pixelsdb.pixels.format.compact.SourceFile;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.Parallel;
import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.format.io.TailCachingFile;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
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
    final Replacement replacement;
    final List<MergeTask> tasks = new ArrayList<>();
    final List<FileStatus> sources = new ArrayList<>();

    Partition(Path directory) throws IOException {
      this.fileSystem = HadoopFiles.fileSystem(directory, conf);
      this.replacement = new Replacement(fileSystem, directory, id);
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
      MergeTask task =
          new MergeTask(merge, directory.toUri(), partition.replacement.staging().getName());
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

  public void run(Runner runner) throws IOException {
    List<Replacement> unfinished = new ArrayList<>();
    Parallel.map(partitions, this::stopOtherRuns).forEach(unfinished::addAll);
    finish(unfinished);
    List<Partition> changing =
        partitions.stream().filter(partition -> !partition.tasks.isEmpty()).collect(toList());
    if (changing.isEmpty()) {
      return;
    }
    Resources.closeOnFailure(
        () -> Parallel.map(changing, partition -> partition.replacement.abortUnlessPublished()),
        () -> {
          Iterator<List<String>> results = runner.run(tasks()).iterator();
          for (Partition partition : changing) {
            List<String> targets = new ArrayList<>();
            partition.tasks.forEach(task -> targets.addAll(results.next()));
            checkRowCount(partition, targets);
            partition.replacement.announce(partition.sources, targets);
          }
          pause(Replacement.MAX_LISTING_NANOS);
          for (Partition partition : changing) {
            stopOtherRuns(partition);
            partition.replacement.publish(TableFiles.list(partition.replacement.directory, conf));
          }
          return changing;
        });
    finish(changing.stream().map(partition -> partition.replacement).collect(toList()));
  }

  /**
   * No one can tell a dead run from a slow one, so each run stops all others before it publishes.
   * Of two that meet, at most one gets through.
   *
   * @return those that had published, and have only their sources left to delete
   */
  private List<Replacement> stopOtherRuns(Partition partition) throws IOException {
    List<Replacement> published = new ArrayList<>();
    for (FileStatus child : partition.fileSystem.listStatus(partition.replacement.directory)) {
      String name = child.getPath().getName();
      if (name.startsWith(Replacement.STAGING_PREFIX) && !name.endsWith(id)) {
        partition.fileSystem.delete(child.getPath(), /* recursive= */ true);
      } else if (Replacement.isManifest(child) && !name.endsWith(id)) {
        Replacement other = Replacement.read(partition.fileSystem, child.getPath());
        if (other.abortUnlessPublished()) {
          published.add(other);
        }
      }
    }
    return published;
  }

  private void checkRowCount(Partition partition, List<String> targets) throws IOException {
    long written =
        Parallel.map(
                targets,
                name -> {
                  Path path = TableFiles.child(partition.replacement.staging(), name);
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
          partition.replacement.directory
              + " is left as it was: the merged files have "
              + written
              + " rows, not "
              + expected);
    }
  }

  private void finish(List<Replacement> published) throws IOException {
    if (!published.isEmpty()) {
      pause(TimeUnit.SECONDS.toNanos(Settings.COMPACT_GRACE_SECONDS.get(options.settings()::get)));
    }
    for (Replacement replacement : published) {
      replacement.finish();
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
