package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.internal.compact.MergePlanner;
import io.pixelsdb.pixels.format.internal.compact.SourceFile;
import io.pixelsdb.pixels.format.internal.compact.Workload;
import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.HadoopInputFile;
import io.pixelsdb.pixels.format.internal.io.TailCachingFile;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What one compaction is to do in one partition. */
public final class PartitionMerges {
  public final List<MergeTask> tasks = new ArrayList<>();

  /** The small files that cannot be merged, each with the reason. */
  public final Map<Path, String> leftAlone = new HashMap<>();

  final FileSystem fileSystem;
  final Path directory;
  private final String run;
  private final List<FileStatus> sources;

  /** Reads the tails of the files, and changes nothing. */
  public PartitionMerges(
      FileSystem fileSystem,
      Path directory,
      Collection<FileStatus> files,
      String run,
      CompactOptions options,
      Workload workload)
      throws IOException {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.run = run;
    List<FileStatus> byAge = new ArrayList<>(files);
    byAge.sort(
        Comparator.comparingLong(FileStatus::getModificationTime)
            .thenComparing(FileStatus::getPath));
    MergePlanner planner = new MergePlanner(describe(byAge, workload), options, workload);
    planner.leftAlone.forEach(
        (name, reason) -> leftAlone.put(TableFiles.child(directory, name), reason));
    planner.merges.forEach(merge -> tasks.add(new MergeTask(merge, directory.toUri(), run)));
    Set<Path> merged =
        tasks.stream().flatMap(task -> task.sources().stream()).collect(Collectors.toSet());
    this.sources = byAge.stream().filter(file -> merged.contains(file.getPath())).collect(toList());
  }

  private List<SourceFile> describe(List<FileStatus> files, Workload workload) throws IOException {
    Map<Schema, Schema> schemas = new ConcurrentHashMap<>();
    return Parallel.map(
        files,
        status -> {
          try (InputFile file = new TailCachingFile(open(status))) {
            return new SourceFile(
                TableFiles.nameBelow(directory, status.getPath()),
                file,
                workload,
                schema -> schemas.computeIfAbsent(schema, key -> key));
          }
        });
  }

  /** Takes the names of the files that the tasks have staged, and counts their rows. */
  Replacement replacementBy(List<String> targets) throws IOException {
    long written =
        Parallel.map(targets, this::stagedRowCount).stream().mapToLong(Long::longValue).sum();
    long expected = tasks.stream().mapToLong(task -> task.merge.rowCount()).sum();
    if (written != expected) {
      throw new IOException(
          directory
              + " is left as it was: the merged files have "
              + written
              + " rows, not "
              + expected);
    }
    return Replacement.of(fileSystem, directory, run, sources, targets);
  }

  private long stagedRowCount(String name) throws IOException {
    FileStatus status = fileSystem.getFileStatus(TableFiles.child(staging(), name));
    try (PixelsReader reader = PixelsReader.open(open(status))) {
      return reader.rowCount();
    }
  }

  /** Stops the other runs in the directory, and returns those that are left to settle. */
  List<Replacement> interruptOthers() throws IOException {
    return Replacement.interruptOthers(fileSystem, directory, run);
  }

  void deleteStaging() throws IOException {
    Entries.delete(fileSystem, staging(), /* recursive= */ true);
  }

  private Path staging() {
    return Trace.STAGING.in(directory, run);
  }

  private InputFile open(FileStatus status) throws IOException {
    return HadoopInputFile.open(fileSystem, status.getPath(), status.getLen());
  }
}
