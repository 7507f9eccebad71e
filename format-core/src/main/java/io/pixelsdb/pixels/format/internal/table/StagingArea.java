package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The hidden directory of one write, which also decides its fate. It holds a ticket, and the write
 * commits by renaming that to a record beside the directory. So whoever deletes the directory first
 * has aborted the write, whether its job is dead or only slow.
 */
public final class StagingArea {
  private static final String PREFIX = ".pixels-staging-";
  private static final String RECORD_PREFIX = ".pixels-committed-";

  final FileSystem fileSystem;
  final Path home;
  final String id;

  StagingArea(FileSystem fileSystem, Path home, String id) {
    this.fileSystem = fileSystem;
    this.home = home;
    this.id = id;
  }

  /** Makes one in a directory, which is made too if need be. */
  public static StagingArea create(Path home, Configuration conf) throws IOException {
    FileSystem fileSystem = FileSystems.of(home, conf);
    StagingArea area =
        new StagingArea(
            fileSystem, Entries.qualified(fileSystem, home), UUID.randomUUID().toString());
    fileSystem.create(area.ticket()).close();
    return area;
  }

  /** Whether this is the directory or the record of some write. */
  public static boolean owns(Path path) {
    return path.getName().startsWith(PREFIX) || path.getName().startsWith(RECORD_PREFIX);
  }

  /**
   * Where the job puts its files. A committer may treat it as its own. It is hidden too, since a
   * glob can match the directory above it.
   */
  public Path output() {
    return TableFiles.child(directory(), "_files");
  }

  /** Deletes the directory, after which the write cannot commit any more. */
  public void delete() throws IOException {
    Entries.delete(fileSystem, directory(), /* recursive= */ true);
  }

  /** Tasks make the directory again if it was deleted, but then some of their files are missing. */
  void checkIntact() throws IOException {
    if (!canCommit()) {
      throw new IOException(
          "Nothing was written to "
              + home
              + ": another job overwrote it meanwhile, or someone deleted "
              + directory());
    }
  }

  boolean canCommit() throws IOException {
    return fileSystem.exists(ticket());
  }

  void commit() throws IOException {
    checkIntact();
    Entries.rename(fileSystem, ticket(), record());
  }

  boolean isCommitted() throws IOException {
    return fileSystem.exists(record());
  }

  /** Only once no manifest refers to it. */
  void deleteRecord() throws IOException {
    Entries.delete(fileSystem, record(), /* recursive= */ false);
  }

  Path directory() {
    return TableFiles.child(home, PREFIX + id);
  }

  private Path ticket() {
    return TableFiles.child(directory(), "_ticket");
  }

  private Path record() {
    return TableFiles.child(home, RECORD_PREFIX + id);
  }
}
