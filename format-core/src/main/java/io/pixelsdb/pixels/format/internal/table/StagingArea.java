package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import java.io.IOException;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The hidden directory of one write, which also decides its fate. It holds a ticket, and the write
 * commits by renaming that to a record beside the directory. So whoever deletes the directory first
 * has aborted the write, whether its job is dead or only slow.
 *
 * <p>Where a rename may be a copy, that could arrive after the deletion. There a {@link Ballot}
 * between the write and whoever would abort it decides, and the record follows.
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

  /** Deletes it at the write's end, whose outcome a failure here must not change. */
  public void discard() {
    try {
      delete();
    } catch (IOException e) {
      Logger.getLogger(StagingArea.class.getName())
          .log(Level.WARNING, "Cannot remove " + directory(), e);
    }
  }

  /** Tasks make the directory again if it was deleted, but then some of their files are missing. */
  void checkIntact() throws IOException {
    if (!canCommit()) {
      throw aborted();
    }
  }

  private IOException aborted() {
    return new IOException(
        "Nothing was written to "
            + home
            + ": another job overwrote it meanwhile, or someone deleted "
            + directory());
  }

  boolean canCommit() throws IOException {
    return fileSystem.exists(ticket());
  }

  void commit() throws IOException {
    checkIntact();
    if (!needsBallot()) {
      Entries.rename(fileSystem, ticket(), record());
    } else if (!ballot().decide(true)) {
      throw aborted();
    }
  }

  /** Returns whether the write has committed. If not, it never will. */
  boolean abortUnlessCommitted() throws IOException {
    delete();
    return isCommitted() || (needsBallot() && ballot().decide(false));
  }

  boolean isCommitted() throws IOException {
    return (needsBallot() && ballot().isUnopposedYes()) || fileSystem.exists(record());
  }

  /** For a write that has committed, before any old file goes: a ballot may yet be opposed. */
  void ensureRecord() throws IOException {
    if (needsBallot() && !fileSystem.exists(record())) {
      fileSystem.create(record()).close();
    }
  }

  /** Only for the write's own job, and once no manifest refers to them. */
  void deleteRecords() throws IOException {
    if (needsBallot()) {
      Entries.delete(fileSystem, ballotDirectory(), /* recursive= */ true);
    }
    Entries.delete(fileSystem, record(), /* recursive= */ false);
  }

  private boolean needsBallot() {
    return !FileSystems.hasAtomicRenames(fileSystem);
  }

  private Ballot ballot() {
    return new Ballot(fileSystem, ballotDirectory());
  }

  private Path ballotDirectory() {
    return TableFiles.child(home, RECORD_PREFIX + id + "-ballot");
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
