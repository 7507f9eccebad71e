package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The hidden entries that a compaction makes in a directory. Each name ends with the run's ID. */
enum Trace {
  /** Holds the new files until they are moved in. */
  STAGING(".compaction-"),
  /** See {@link Manifest}. */
  MANIFEST("_compaction-"),
  /** See {@link Ballot}. */
  BALLOT(".ballot-"),
  /** One of the old files, renamed. It says that the new ones stay, unless the run was stopped. */
  PUBLISHED("_published-"),
  /** Hides the run's new files, also one whose copy arrives after all else was cleared up. */
  STOPPED("_stopped-");

  private final String prefix;

  Trace(String prefix) {
    this.prefix = prefix;
  }

  static boolean isAny(FileStatus entry) {
    return Arrays.stream(values()).anyMatch(trace -> trace.is(entry));
  }

  Path in(Path directory, String id) {
    return TableFiles.child(directory, prefix + id);
  }

  /** The IDs of the runs that have such an entry among these. */
  List<String> idsAmong(Collection<FileStatus> entries) {
    return entries.stream().filter(this::is).map(this::idOf).collect(toList());
  }

  String idOf(FileStatus entry) {
    return entry.getPath().getName().substring(prefix.length());
  }

  boolean is(FileStatus entry) {
    String name = entry.getPath().getName();
    // A partition's column may have any name.
    return name.startsWith(prefix) && !name.contains("=");
  }
}
