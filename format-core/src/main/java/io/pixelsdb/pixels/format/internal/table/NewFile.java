package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file that a {@link Publication} adds: where it lies now, and the name that it will get. */
final class NewFile {
  final FileSystem fileSystem;
  final String name;
  private Path path;

  NewFile(FileSystem fileSystem, Path path, String name) {
    this.fileSystem = fileSystem;
    this.path = Entries.qualified(fileSystem, path);
    this.name = name;
  }

  Path path() {
    return path;
  }

  /**
   * Brings the file into the staging area, so that whoever aborts the write also stops its moves. A
   * rename that is a copy can arrive late from there too, and so is not worth its time.
   */
  void enter(StagingArea area) throws IOException {
    if (FileSystems.hasAtomicRenames(fileSystem)
        && Entries.isWithin(path, area.home)
        && !Entries.isWithin(path, area.directory())) {
      Path staged = TableFiles.child(area.directory(), name);
      Entries.rename(fileSystem, path, staged);
      path = staged;
    }
  }
}
