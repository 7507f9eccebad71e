package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What others must know of the files that Spark's streams write. */
public final class StreamFiles {
  /** The directory in which a path sink lists the files of its finished batches. */
  private static final String LOG = "_spark_metadata";

  private static final Pattern TAGGED_NAME =
      Pattern.compile(
          "part-.*\\.(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})-(\\d{1,18})\\.pxl");

  private StreamFiles() {}

  /** Comes before the extension of each file that this batch adds to a table. */
  public static String tag(String queryId, long batchId) {
    return "." + queryId + "-" + batchId;
  }

  /**
   * The files of each query's last batch. A query that was killed looks for them by name, and
   * without them would add their rows again.
   */
  public static Set<FileStatus> ofLastBatches(Collection<FileStatus> files) {
    Map<String, TreeMap<Long, List<FileStatus>>> byQueryAndBatch = new HashMap<>();
    for (FileStatus file : files) {
      Matcher name = TAGGED_NAME.matcher(file.getPath().getName());
      if (name.matches()) {
        byQueryAndBatch
            .computeIfAbsent(name.group(1), query -> new TreeMap<>())
            .computeIfAbsent(Long.valueOf(name.group(2)), batch -> new ArrayList<>())
            .add(file);
      }
    }
    return byQueryAndBatch.values().stream()
        .flatMap(batches -> batches.lastEntry().getValue().stream())
        .collect(Collectors.toSet());
  }

  static boolean isLog(FileStatus entry) {
    return entry.isDirectory() && entry.getPath().getName().equals(LOG);
  }

  /** Returns the log of a path sink of which one of these directories is a partition, if any. */
  static Optional<Path> logAbove(Collection<Path> directories, FileSystems fileSystems)
      throws IOException {
    Set<Path> seen = new HashSet<>(directories);
    for (Path directory : directories) {
      Path root = directory;
      while (root.getName().contains("=")) {
        root = root.getParent();
      }
      try {
        if (seen.add(root) && fileSystems.of(root).exists(new Path(root, LOG))) {
          return Optional.of(new Path(root, LOG));
        }
      } catch (AccessDeniedException e) {
        // An object store may grant single partitions.
      }
    }
    return Optional.empty();
  }

  /** The files of a failed attempt at a batch stay beside those of the next. */
  static IOException refusal(Path log) {
    return new IOException(
        log.getParent()
            + " is written by a Spark stream, and only its log says which files count. Read it as a path in Spark, or let the stream write to a table");
  }
}
