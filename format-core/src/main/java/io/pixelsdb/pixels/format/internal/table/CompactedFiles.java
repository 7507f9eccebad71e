package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What readers must know of compactions: which files they make, and which they hide. */
public final class CompactedFiles {
  private static final String PREFIX = "compacted-";
  private static final Pattern NAME =
      Pattern.compile(PREFIX + "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.");

  /** Fewer come in one page, on any file system. */
  private static final int LONG_LISTING_FILES = 500;

  private CompactedFiles() {}

  /** Each attempt at a task gets a name of its own. Hive takes a leading number as the bucket. */
  static String newName(String bucket, String run) {
    return (bucket.isEmpty() ? "" : bucket + "_0.")
        + PREFIX
        + run
        + "."
        + Long.toHexString(UUID.randomUUID().getLeastSignificantBits())
        + TableFiles.EXTENSION;
  }

  /** Whether a compaction made the file, from rows that other files had before. */
  public static boolean isCompacted(Path file) {
    String name = file.getName();
    return name.contains(PREFIX) && NAME.matcher(name).find();
  }

  /** Whether this entry shows a compaction that is running, or was killed. */
  public static boolean showsUnfinishedRun(FileStatus entry) {
    return Trace.MANIFEST.is(entry);
  }

  /** Whether a directory with this entry may hold files that only {@link TableFiles} leaves out. */
  static boolean mayHideFiles(FileStatus entry) {
    return Trace.MANIFEST.is(entry) || Trace.STOPPED.is(entry);
  }

  /** Those entries of one directory that stopped runs have left. */
  public static Set<FileStatus> straysAmong(List<FileStatus> entries) {
    Set<FileStatus> strays = new HashSet<>();
    Trace.STOPPED.idsAmong(entries).forEach(run -> strays.addAll(ofRun(run, entries)));
    return strays;
  }

  static List<FileStatus> ofRun(String run, List<FileStatus> entries) {
    return entries.stream()
        .filter(entry -> entry.isFile() && entry.getPath().getName().contains(PREFIX + run + "."))
        .collect(toList());
  }

  /**
   * Takes what readers must leave out from the files at any depth below a directory with these
   * entries. Returns false if a compaction has ended since the listing.
   */
  static boolean hideReplaced(
      FileSystem fileSystem, Path directory, List<FileStatus> entries, List<FileStatus> files)
      throws IOException {
    files.removeAll(straysAmong(entries));
    try {
      for (String run : Trace.MANIFEST.idsAmong(entries)) {
        Manifest.read(fileSystem, directory, run).hideFrom(files);
      }
      return true;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  /** Whether two listings differ by no more than appended files. */
  static boolean onlyGrew(Set<FileStatus> before, List<FileStatus> after) {
    return new HashSet<>(after).containsAll(before)
        && after.stream().allMatch(file -> before.contains(file) || !isCompacted(file.getPath()));
  }

  static boolean wasEverCompacted(FileSystem fileSystem, Path directory) throws IOException {
    return fileSystem.exists(TableFiles.child(directory, Replacement.MARKER));
  }

  /**
   * Mends an engine's own listing, which knows nothing of compactions.
   *
   * @param listed the files of each directory that has any
   * @return the true files of each partition for which that listing may be wrong
   */
  public static Map<Path, List<FileStatus>> relist(
      List<List<FileStatus>> listed, Configuration conf) throws IOException {
    Set<Path> doubtful = new LinkedHashSet<>();
    for (List<FileStatus> siblings : listed) {
      Path directory = TableFiles.partitionOf(siblings.get(0).getPath());
      // A long listing may have missed both the new files and some of the old.
      if (siblings.stream()
              .anyMatch(file -> isCompacted(file.getPath()) || WriteManifest.isManifest(file))
          || (siblings.size() > LONG_LISTING_FILES
              && wasEverCompacted(directory.getFileSystem(conf), directory))) {
        doubtful.add(directory);
      }
    }
    Iterator<List<FileStatus>> files =
        TableFiles.listAll(new ArrayList<>(doubtful), conf).iterator();
    Map<Path, List<FileStatus>> relisted = new HashMap<>();
    for (Path directory : doubtful) {
      relisted.put(
          directory,
          files.next().stream()
              .filter(file -> TableFiles.partitionOf(file.getPath()).equals(directory))
              .collect(toList()));
    }
    return relisted;
  }
}
