package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.compact.Merge;
import io.pixelsdb.pixels.format.internal.compact.Workload;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.table.CompactionRun;
import io.pixelsdb.pixels.format.internal.table.MergeRunner;
import io.pixelsdb.pixels.format.internal.table.MergeTask;
import io.pixelsdb.pixels.format.internal.table.PartitionMerges;
import io.pixelsdb.pixels.format.internal.table.StreamFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Merges the small files of each partition under some directories. Readers see each row once at any
 * time, also if it is killed; the next run then clears up.
 *
 * <pre>{@code
 * Compaction.plan(List.of(table), conf, CompactOptions.from(conf::get)).run();
 * }</pre>
 */
public final class Compaction {
  private final Configuration conf;
  private final CompactOptions options;
  private final List<PartitionMerges> partitions = new ArrayList<>();

  private final Map<Path, String> leftAlone = new TreeMap<>();

  private Compaction(Configuration conf, CompactOptions options) {
    this.conf = conf;
    this.options = options;
  }

  /** Reads the tails of the files, and changes nothing. */
  public static Compaction plan(List<Path> directories, Configuration conf, CompactOptions options)
      throws IOException {
    FileSystems fileSystems = new FileSystems(conf);
    Map<Path, Set<FileStatus>> filesByPartition = new TreeMap<>();
    for (Path given : directories) {
      FileSystem fileSystem = fileSystems.of(given);
      FileStatus root = fileSystem.getFileStatus(given);
      if (!root.isDirectory()) {
        throw new IOException(
            given + " is a file. Compaction takes the directory of a table or partition");
      }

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
    Set<FileStatus> lastBatches =
        StreamFiles.ofLastBatches(
            filesByPartition.values().stream().flatMap(Set::stream).collect(toList()));
    for (FileStatus file : lastBatches) {
      compaction.leftAlone.put(
          file.getPath(), "a stream that restarts will look for its last batch");
    }
    filesByPartition.values().forEach(files -> files.removeIf(lastBatches::contains));
    String id = UUID.randomUUID().toString();
    Workload workload = options.workload().map(Workload::parse).orElse(Workload.NONE);
    for (Map.Entry<Path, Set<FileStatus>> entry : filesByPartition.entrySet()) {
      Path directory = entry.getKey();
      PartitionMerges partition =
          new PartitionMerges(
              fileSystems.of(directory), directory, entry.getValue(), id, options, workload);
      compaction.partitions.add(partition);
      compaction.leftAlone.putAll(partition.leftAlone);
    }
    return compaction;
  }

  @Internal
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
    byReason.forEach((reason, files) ->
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
    run(tasks -> {
      List<List<String>> names = new ArrayList<>();
      for (MergeTask task : tasks) {
        names.add(Collections.singletonList(task.run(conf)));
      }
      return names;
    });
  }

  @Internal
  public void run(MergeRunner runner) throws IOException {
    new CompactionRun(partitions, conf, options).run(runner);
  }
}
