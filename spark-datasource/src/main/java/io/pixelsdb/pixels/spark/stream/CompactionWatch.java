package io.pixelsdb.pixels.spark.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.internal.table.CompactedFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Stops a stream before it reads rows a second time. To the file source, a merged file is a new
 * one. So the checkpoint names those that were there when the stream began, and any other is
 * refused.
 */
final class CompactionWatch {
  private final Set<String> known;

  CompactionWatch(Path checkpoint, Path source, Configuration conf) throws IOException {
    FileSystem fileSystem = checkpoint.getFileSystem(conf);
    Path record = new Path(checkpoint, "compacted-before-start");
    if (!fileSystem.exists(record)) {
      boolean hasBegun =
          fileSystem.exists(checkpoint) && fileSystem.listStatus(checkpoint).length > 0;
      String names = String.join("\n", hasBegun ? List.of() : mergedFiles(source, conf));
      try (OutputStream out = fileSystem.create(record)) {
        out.write(names.getBytes(UTF_8));
      }
    }
    try (InputStream in = fileSystem.open(record)) {
      this.known = Set.copyOf(new String(in.readAllBytes(), UTF_8).lines().toList());
    }
  }

  private static List<String> mergedFiles(Path pattern, Configuration conf) throws IOException {
    FileSystem fileSystem = pattern.getFileSystem(conf);
    List<String> names = new ArrayList<>();
    FileStatus[] roots = fileSystem.globStatus(pattern);
    Deque<FileStatus> entries = new ArrayDeque<>(roots == null ? List.of() : List.of(roots));
    for (FileStatus entry = entries.poll(); entry != null; entry = entries.poll()) {
      if (CompactedFiles.showsUnfinishedRun(entry)) {
        throw new IOException(
            "Cannot start a stream from "
                + entry.getPath().getParent()
                + " during a compaction. Wait for it, or run it again if it was killed");
      } else if (entry.isDirectory()) {
        List<FileStatus> children = List.of(fileSystem.listStatus(entry.getPath()));
        Set<FileStatus> strays = CompactedFiles.straysAmong(children);
        children.stream()
            .filter(child -> !strays.contains(child))
            .filter(child -> child.isFile() || !TableFiles.isHidden(child))
            .forEach(entries::add);
      } else if (CompactedFiles.isCompacted(entry.getPath())) {
        names.add(entry.getPath().getName());
      }
    }
    return names;
  }

  void check(List<Path> files) {
    for (Path file : files) {
      if (CompactedFiles.isCompacted(file) && !known.contains(file.getName())) {
        throw new UnsupportedOperationException(
            "Cannot stream "
                + file
                + ": a compaction made it from rows that this stream may have read. Start again with a new checkpoint, and do not compact while streaming");
      }
    }
  }
}
