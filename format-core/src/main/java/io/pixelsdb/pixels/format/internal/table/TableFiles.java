package io.pixelsdb.pixels.format.internal.table;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/** Lists the data files of a table or partition, by one rule for every reader. */
public final class TableFiles {
  /** Ends the names of the files that Pixels names itself. No reader needs it. */
  public static final String EXTENSION = ".pxl";

  /** Upstream keeps the same rows in several layouts, each in a directory named like this. */
  private static final Pattern UPSTREAM_LAYOUT =
      Pattern.compile("v[-_]\\d+[-_](?:ordered|order|compact)");

  private static final Pattern TRANSACTION =
      Pattern.compile("(?:base_\\d+|(?:delete_)?delta_\\d+_\\d+)(?:_\\w+)?");

  /** How Hive begins the name of the directory for each branch of a UNION. */
  public static final String UNION_DIRECTORY = "HIVE_UNION_SUBDIR_";

  static final int MAX_LISTINGS = 20;

  private TableFiles() {}

  /**
   * Returns the files under a path, at any depth, in the order of their names. It leaves out empty
   * files, and whatever has a name that starts with "." or "_". Extensions do not matter. During a
   * {@link Replacement} or a {@link Publication} it has the old files or the new ones, never both.
   *
   * @throws FileNotFoundException if the path does not exist
   * @throws IOException if reading all the files would yield rows twice, or uncommitted ones
   */
  public static List<FileStatus> list(Path path, Configuration conf) throws IOException {
    return list(Collections.singletonList(path), conf, /* missingIsEmpty= */ false).get(0);
  }

  /** Lists several partitions side by side. One whose directory does not exist has no files. */
  public static List<List<FileStatus>> listAll(List<Path> paths, Configuration conf)
      throws IOException {
    return list(paths, conf, /* missingIsEmpty= */ true);
  }

  private static List<List<FileStatus>> list(
      List<Path> paths, Configuration conf, boolean missingIsEmpty) throws IOException {
    // Resolved on this thread, so that they belong to the caller's user.
    FileSystems resolver = new FileSystems(conf);
    Map<Path, FileSystem> fileSystems = new HashMap<>();
    for (Path path : paths) {
      fileSystems.put(path, resolver.of(path));
    }
    Optional<Path> log = StreamFiles.logAbove(paths, resolver);
    if (log.isPresent()) {
      throw StreamFiles.refusal(log.get());
    }
    return Parallel.map(
        paths,
        path -> {
          FileSystem fileSystem = requireNonNull(fileSystems.get(path));
          Path root = Entries.qualified(fileSystem, path);
          List<FileStatus> files = filesUnder(fileSystem, root);
          if (files == null && !missingIsEmpty) {
            throw new FileNotFoundException(path + " does not exist");
          } else if (files == null) {
            return Collections.emptyList();
          }
          checkEachRowOnce(root, files);
          return files;
        });
  }

  /** Whether a directory with these entries may have files that only {@link #list} rules out. */
  public static boolean needsOwnListing(
      Path directory, List<FileStatus> entries, Configuration conf) throws IOException {
    return entries.stream().anyMatch(entry -> isManifest(entry) || StreamFiles.isLog(entry))
        || StreamFiles.logAbove(Collections.singleton(directory), new FileSystems(conf))
            .isPresent();
  }

  static boolean isManifest(FileStatus entry) {
    return CompactedFiles.mayHideFiles(entry) || WriteManifest.isManifest(entry);
  }

  /** Whether readers pass over this file or directory. A partition column may start with "_". */
  public static boolean isHidden(FileStatus status) {
    String name = status.getPath().getName();
    boolean isPartition = status.isDirectory() && name.contains("=");
    return name.startsWith(".")
        || (name.startsWith("_") && !isPartition)
        || name.endsWith("._COPYING_");
  }

  /** The partition's directory: the file's own, or the one above the branches of a UNION. */
  public static Path partitionOf(Path file) {
    Path directory = file.getParent();
    while (directory.getName().startsWith(UNION_DIRECTORY)) {
      directory = directory.getParent();
    }
    return directory;
  }

  /**
   * Lists until no compaction can have falsified the result. Returns null if the path is missing.
   */
  private static @Nullable List<FileStatus> filesUnder(FileSystem fileSystem, Path directory)
      throws IOException {
    Set<FileStatus> previous = null;
    Set<Path> committed = new HashSet<>();
    for (int attempt = 0; attempt < MAX_LISTINGS; attempt++) {
      long start = System.nanoTime();
      List<FileStatus> children;
      try {
        children = children(fileSystem, directory);
      } catch (FileNotFoundException e) {
        return null;
      }
      List<FileStatus> files = collect(fileSystem, directory, children);
      boolean wasQuick = System.nanoTime() - start < Replacement.MAX_LISTING_NANOS;
      if (CompactedFiles.hideReplaced(fileSystem, directory, children, files)
          && WriteManifest.hideFrom(files, fileSystem, children, committed)) {
        if (wasQuick
            || !CompactedFiles.wasEverCompacted(fileSystem, directory)
            || (previous != null && CompactedFiles.onlyGrew(previous, files))) {
          return files;
        }
        previous = new HashSet<>(files);
      }
    }
    throw keepsChanging(directory);
  }

  static IOException keepsChanging(Path directory) {
    return new IOException(directory + " cannot be listed, since other jobs keep changing it");
  }

  private static List<FileStatus> collect(
      FileSystem fileSystem, Path directory, List<FileStatus> children) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus child : children) {
      if (StreamFiles.isLog(child)) {
        throw StreamFiles.refusal(child.getPath());
      } else if (isHidden(child) && !child.getPath().equals(directory)) {
        continue;
      }
      if (child.isDirectory()) {
        List<FileStatus> below = filesUnder(fileSystem, child.getPath());
        if (below == null) {
          throw new IOException(child.getPath() + " was deleted while it was being listed");
        }
        files.addAll(below);
      } else if (child.getLen() > 0) {
        files.add(child);
      }
    }
    return files;
  }

  /** Unlike Hadoop's constructor, this takes a name with a colon in it. */
  public static Path child(Path directory, String name) {
    return new Path(directory, new Path(null, null, name));
  }

  static String nameBelow(Path directory, Path file) {
    return file.toUri()
        .getPath()
        .substring(directory.toUri().getPath().length())
        .replaceFirst("^/", "");
  }

  private static List<FileStatus> children(FileSystem fileSystem, Path directory)
      throws IOException {
    List<FileStatus> children = new ArrayList<>();
    if (fileSystem.getUri().getScheme().matches("hdfs|viewfs")) {
      // Block locations come with the listing. Elsewhere that call costs a request or a process for
      // each file.
      for (RemoteIterator<LocatedFileStatus> next = fileSystem.listLocatedStatus(directory);
          next.hasNext(); ) {
        children.add(next.next());
      }
    } else {
      children.addAll(Arrays.asList(fileSystem.listStatus(directory)));
    }
    children.sort(Comparator.comparing(FileStatus::getPath));
    return children;
  }

  /** Refuses files below {@code root} that only a server can tell apart. */
  public static void checkEachRowOnce(Path root, Collection<FileStatus> files) throws IOException {
    Map<Path, String> layouts = new HashMap<>();
    int rootDepth = root.depth();
    for (Path parent :
        files.stream().map(file -> file.getPath().getParent()).collect(Collectors.toSet())) {
      for (Path directory = parent;
          directory.depth() > rootDepth;
          directory = directory.getParent()) {
        String name = directory.getName();
        if (TRANSACTION.matcher(name).matches()) {
          throw new IOException(
              directory
                  + " belongs to a transactional Hive table. Only Hive knows which of its files are committed, so read the table through Hive");
        }
        String other =
            UPSTREAM_LAYOUT.matcher(name).matches()
                ? layouts.put(directory.getParent(), name)
                : null;
        if (other != null && !other.equals(name)) {
          throw new IOException(
              directory.getParent()
                  + " holds the upstream layouts "
                  + other
                  + " and "
                  + name
                  + ", which may have the same rows. Point the table or path at one of them");
        }
      }
    }
  }
}
