package io.pixelsdb.pixels.format.internal.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Calls on the entries of a directory, whose failures Hadoop reports in more than one way. */
public final class Entries {
  private Entries() {}

  /** Parsing it again drops a trailing slash, which would count as a level. */
  public static Path qualified(FileSystem fileSystem, Path path) {
    return new Path(fileSystem.makeQualified(path).toString());
  }

  /** Whether a qualified path is this directory, or lies below it. */
  public static boolean isWithin(Path path, Path directory) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (above.equals(directory)) {
        return true;
      }
    }
    return false;
  }

  /** A directory that does not exist has none. */
  public static List<FileStatus> of(FileSystem fileSystem, Path directory) throws IOException {
    try {
      return Arrays.asList(fileSystem.listStatus(directory));
    } catch (FileNotFoundException e) {
      return Collections.emptyList();
    }
  }

  public static void rename(FileSystem fileSystem, Path from, Path to) throws IOException {
    if (!fileSystem.rename(from, to)) {
      throw new IOException("Cannot move " + from + " to " + to);
    }
  }

  /** Succeeds if the path is gone afterwards. */
  public static void delete(FileSystem fileSystem, Path path, boolean recursive)
      throws IOException {
    if (!fileSystem.delete(path, recursive) && fileSystem.exists(path)) {
      throw new IOException("Cannot remove " + path);
    }
  }
}
