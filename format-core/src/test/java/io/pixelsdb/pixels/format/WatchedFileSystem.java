package io.pixelsdb.pixels.format;

import io.pixelsdb.pixels.format.internal.work.Resources;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk under another scheme, so that it counts as remote. It tells of each change. */
public final class WatchedFileSystem extends RawLocalFileSystem {
  /** Runs after each change. */
  static volatile Resources.Step<?> afterChange = () -> "";

  /** Runs in each listing, between reading the names and reading their status. */
  static volatile Resources.Step<?> duringListing = () -> "";

  static org.apache.hadoop.fs.Path path(Path local, Configuration conf) {
    conf.setClass("fs.watched.impl", WatchedFileSystem.class, FileSystem.class);
    return new org.apache.hadoop.fs.Path("watched", null, local.toString());
  }

  @Override
  public URI getUri() {
    return URI.create("watched:///");
  }

  @Override
  public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
      throws IOException {
    return changed(super.rename(from, to));
  }

  @Override
  public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) throws IOException {
    synchronized (this) {
      return changed(super.delete(path, recursive));
    }
  }

  @Override
  public boolean mkdirs(org.apache.hadoop.fs.Path path) throws IOException {
    return pathToFile(path).isDirectory() || changed(super.mkdirs(path));
  }

  private static boolean changed(boolean result) throws IOException {
    if (result) {
      afterChange.run();
    }
    return result;
  }

  @Override
  public FileStatus[] listStatus(org.apache.hadoop.fs.Path path) throws IOException {
    FileStatus[] found = super.listStatus(path);
    duringListing.run();
    return Stream.of(found)
        .filter(status -> pathToFile(status.getPath()).exists())
        .toArray(FileStatus[]::new);
  }
}
