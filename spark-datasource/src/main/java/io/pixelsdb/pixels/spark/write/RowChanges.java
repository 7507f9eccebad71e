package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.spark.catalog.HiveStatistics.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds what a publication will do to the rows of each directory. */
final class RowChanges {
  private RowChanges() {}

  static Map<Path, Change> of(
      Map<Path, List<Path>> additions, Set<Path> replaced, Configuration conf) throws IOException {
    Map<Path, Change> changes = new HashMap<>();
    replaced.forEach(directory -> changes.put(directory, new Change(/* keepsOldRows= */ false, 0)));
    List<Path> appended =
        additions.keySet().stream().filter(directory -> !replaced.contains(directory)).toList();
    List<List<FileStatus>> oldFiles = TableFiles.listAll(appended, conf);
    for (int i = 0; i < appended.size(); i++) {
      changes.put(appended.get(i), new Change(!oldFiles.get(i).isEmpty(), 0));
    }

    // Resolved on this thread, so that their file systems belong to the caller's user.
    List<HadoopDataFile> files = new ArrayList<>();
    for (Path file : additions.values().stream().flatMap(List::stream).toList()) {
      files.add(new HadoopDataFile(file.getFileSystem(conf).getFileStatus(file), conf));
    }
    Iterator<Long> counts = Parallel.map(files, RowChanges::rowCount).iterator();
    additions.forEach((directory, paths) -> {
      long rows = paths.stream().mapToLong(path -> counts.next()).sum();
      changes.computeIfPresent(
          directory, (same, change) -> new Change(change.keepsOldRows(), rows));
    });
    return changes;
  }

  private static long rowCount(HadoopDataFile file) throws IOException {
    try (PixelsReader reader = PixelsReader.open(file.open())) {
      return reader.rowCount();
    }
  }
}
