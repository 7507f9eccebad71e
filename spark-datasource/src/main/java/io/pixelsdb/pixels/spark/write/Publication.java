package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.spark.catalog.HiveStatistics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/**
 * Moves staged files into their directories, and removes the files that they replace. Until all new
 * files are in, nothing is removed, and a failure takes the new ones out again.
 */
final class Publication {
  private final Configuration conf;
  private final Map<Path, List<Path>> additions = new LinkedHashMap<>();
  private final Set<Path> replaced = new LinkedHashSet<>();

  /** The directories of the additions, and all above them. */
  private final Set<String> receivers = new HashSet<>();

  Publication(Configuration conf) {
    this.conf = conf;
  }

  void add(Path directory, List<Path> files) {
    additions.computeIfAbsent(directory, key -> new ArrayList<>()).addAll(files);
    for (Path above = directory; above != null; above = above.getParent()) {
      receivers.add(above.toUri().getPath().replaceFirst("/$", ""));
    }
  }

  /** Has all that the directory now holds removed, but for other jobs' staging directories. */
  void replace(Path directory) {
    replaced.add(directory);
  }

  /** The statistics that hold once this has run. */
  HiveStatistics statistics() throws IOException {
    return new HiveStatistics(RowChanges.of(additions, replaced, conf));
  }

  /** Runs {@code register} once the new files are in place, and before the old ones go. */
  void run(Runnable register) throws IOException {
    List<Path> old = new ArrayList<>();
    for (Path directory : replaced) {
      collectContent(directory, old);
    }
    List<Path> moved = new ArrayList<>();
    Resources.closeOnFailure(
        () -> delete(moved),
        () -> {
          for (Map.Entry<Path, List<Path>> addition : additions.entrySet()) {
            addition.getKey().getFileSystem(conf).mkdirs(addition.getKey());
            for (Path file : addition.getValue()) {
              moved.add(move(file, new Path(addition.getKey(), file.getName())));
            }
          }
          register.run();
          return moved;
        });
    delete(old);
  }

  /** A sub-directory that gets new files stays, and only what it holds now is collected. */
  private void collectContent(Path directory, List<Path> content) throws IOException {
    FileSystem fileSystem = directory.getFileSystem(conf);
    for (FileStatus child :
        fileSystem.exists(directory) ? fileSystem.listStatus(directory) : new FileStatus[0]) {
      Path path = child.getPath();
      if (child.isDirectory() && receivesFiles(path)) {
        collectContent(path, content);
      } else if (!Staging.isStaging(path) && !path.getName().startsWith(".hive-staging")) {
        content.add(path);
      }
    }
  }

  private boolean receivesFiles(Path directory) {
    return receivers.contains(directory.toUri().getPath());
  }

  private Path move(Path from, Path to) throws IOException {
    FileSystem source = from.getFileSystem(conf);
    FileSystem target = to.getFileSystem(conf);
    boolean done =
        source.getUri().equals(target.getUri())
            ? source.rename(from, to)
            : FileUtil.copy(source, from, target, to, /* deleteSource= */ true, conf);
    if (!done) {
      throw new IOException("Cannot move " + from + " to " + to);
    }
    return to;
  }

  private void delete(List<Path> paths) throws IOException {
    for (Path path : paths) {
      FileSystem fileSystem = path.getFileSystem(conf);
      if (!fileSystem.delete(path, true) && fileSystem.exists(path)) {
        throw new IOException("Cannot remove " + path);
      }
    }
  }
}
