package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Names the files that a write adds to one directory, and those that it replaces. Readers leave out
 * the new ones until the write's {@link StagingArea} has committed, and the old ones from then on.
 * It comes before the first new file, and goes after the last old one.
 */
public final class WriteManifest {
  /**
   * Spark's listing of a path reports names that begin with "_metadata", but reads no such file.
   */
  private static final String PREFIX = "_metadata-pixels-write-";

  /** How many levels up the staging area lies, so that a table can be moved; or else its URI. */
  private static final String HOME = "home";

  private static final String OVERWRITE = "overwrite";
  private static final String NEW = "new:";
  private static final String OLD = "old:";

  private final FileSystem fileSystem;
  private final Path directory;
  private final StagingArea area;
  private final FileRecord record;

  private WriteManifest(
      FileSystem fileSystem, Path directory, StagingArea area, FileRecord record) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.area = area;
    this.record = record;
  }

  public static boolean isManifest(FileStatus entry) {
    return entry.isFile() && entry.getPath().getName().startsWith(PREFIX);
  }

  /** The files right in a directory that are not committed yet, or are replaced already. */
  public static List<FileStatus> hiddenIn(Path directory, Configuration conf) throws IOException {
    FileSystem fileSystem = FileSystems.of(directory, conf);
    Set<Path> committed = new HashSet<>();
    for (int attempt = 0; attempt < TableFiles.MAX_LISTINGS; attempt++) {
      List<FileStatus> entries = new ArrayList<>(Entries.of(fileSystem, directory));
      List<FileStatus> visible = new ArrayList<>(entries);
      if (hideFrom(visible, fileSystem, entries, committed)) {
        entries.removeAll(new HashSet<>(visible));
        return entries;
      }
    }
    throw TableFiles.keepsChanging(directory);
  }

  /** Settles each write that has, at any depth below a directory, a new file with such a name. */
  public static void settleUnder(Path directory, Predicate<String> isChosen, Configuration conf)
      throws IOException {
    FileSystem fileSystem = FileSystems.of(directory, conf);
    for (FileStatus entry : Entries.of(fileSystem, directory)) {
      WriteManifest manifest = isManifest(entry) ? read(fileSystem, entry.getPath()) : null;
      if (manifest != null && manifest.newNames().stream().anyMatch(isChosen)) {
        manifest.settle();
      } else if (entry.isDirectory() && !TableFiles.isHidden(entry)) {
        settleUnder(entry.getPath(), isChosen, conf);
      }
    }
  }

  /**
   * Takes from some files those that the manifests among a directory's entries rule out.
   *
   * @param committed the manifests known to have committed before this listing. It is added to
   * @return false if the directory must be listed again
   */
  static boolean hideFrom(
      List<FileStatus> files, FileSystem fileSystem, List<FileStatus> entries, Set<Path> committed)
      throws IOException {
    for (FileStatus entry : entries) {
      if (isManifest(entry)) {
        WriteManifest manifest = read(fileSystem, entry.getPath());
        if (manifest == null) {
          return false;
        }
        Set<FileStatus> added = manifest.newAmong(entries);
        if (manifest.area.isCommitted()) {
          // The listing may be older than the commit, unless some files were deleted since.
          if (committed.add(entry.getPath()) && added.size() < manifest.newNames().size()) {
            return false;
          }
          files.removeAll(manifest.oldAmong(entries));
        } else if (manifest.exists()) {
          files.removeAll(added);
        } else {
          return false;
        }
      }
    }
    return true;
  }

  /** Fails if an overwrite has listed what it replaces in a directory, and may still commit. */
  static void checkNotBeingOverwritten(FileSystem fileSystem, Path directory) throws IOException {
    for (FileStatus entry : Entries.of(fileSystem, directory)) {
      WriteManifest manifest = isManifest(entry) ? read(fileSystem, entry.getPath()) : null;
      if (manifest != null
          && Boolean.parseBoolean(manifest.record.get(OVERWRITE))
          && manifest.area.canCommit()) {
        throw new IOException(
            directory
                + " is being overwritten. If that job was killed, delete "
                + manifest.area.directory());
      }
    }
  }

  /** Describes one, without storing it. */
  static WriteManifest of(
      FileSystem fileSystem,
      Path directory,
      StagingArea area,
      Collection<NewFile> newFiles,
      Collection<FileStatus> oldFiles,
      boolean isOverwrite) {
    FileRecord record = FileRecord.of(directory);
    record.put(OVERWRITE, Boolean.toString(isOverwrite));
    record.put(
        HOME,
        Entries.isWithin(directory, area.home)
            ? Integer.toString(directory.depth() - area.home.depth())
            : area.home.toUri().toString());
    newFiles.forEach(file -> record.addName(NEW, file.name));
    oldFiles.forEach(file -> record.addIdentity(OLD, file));
    return new WriteManifest(fileSystem, directory, area, record);
  }

  /** Returns null if it is gone. */
  static @Nullable WriteManifest read(FileSystem fileSystem, Path path) throws IOException {
    FileRecord record;
    try {
      record = FileRecord.read(fileSystem, path);
    } catch (FileNotFoundException e) {
      return null;
    }
    String place = record.get(HOME);
    if (place == null) {
      throw new IOException(path + " is damaged, so it is unknown which files beside it count");
    }
    String id = path.getName().substring(PREFIX.length());
    Path home = path.getParent();
    FileSystem homeSystem = fileSystem;
    if (place.matches("\\d{1,4}")) {
      for (int levels = Integer.parseInt(place); levels > 0 && !home.isRoot(); levels--) {
        home = home.getParent();
      }
    } else {
      home = new Path(URI.create(place));
      homeSystem = FileSystems.of(home, fileSystem.getConf());
    }
    return new WriteManifest(
        fileSystem, path.getParent(), new StagingArea(homeSystem, home, id), record);
  }

  Path path() {
    return TableFiles.child(directory, PREFIX + area.id);
  }

  /** By a rename, so that no reader meets half of it. */
  void store() throws IOException {
    record.write(
        fileSystem, draft(), "Files that a write of Pixels adds and replaces. Do not delete this.");
    Entries.rename(fileSystem, draft(), path());
  }

  private Path draft() {
    return TableFiles.child(directory, "." + path().getName());
  }

  /** Ends another job's write in this directory: as it would have if it committed, else undone. */
  void settle() throws IOException {
    if (area.abortUnlessCommitted()) {
      area.ensureRecord();
      finish();
    } else if (exists()) {
      undo();
    }
  }

  List<FileStatus> oldDataFiles() throws IOException {
    List<FileStatus> old = new ArrayList<>();
    if (!record.names(OLD).isEmpty()) {
      old.addAll(oldAmong(Entries.of(fileSystem, directory)));
      old.removeIf(TableFiles::isHidden);
    }
    return old;
  }

  /** For a write that has committed. */
  void finish() throws IOException {
    if (!record.names(OLD).isEmpty()) {
      delete(oldAmong(Entries.of(fileSystem, directory)));
    }
    Entries.delete(fileSystem, path(), /* recursive= */ false);
  }

  /** For a write that can move no more files. */
  void undo() throws IOException {
    delete(newAmong(Entries.of(fileSystem, directory)));
    Entries.delete(fileSystem, draft(), /* recursive= */ false);
    Entries.delete(fileSystem, path(), /* recursive= */ false);
  }

  private void delete(Set<FileStatus> files) throws IOException {
    for (FileStatus file : files) {
      Entries.delete(fileSystem, file.getPath(), /* recursive= */ false);
    }
  }

  void checkExists() throws IOException {
    if (!exists()) {
      area.checkIntact();
      throw new IOException(
          "Nothing was written to "
              + area.home
              + ": another job replaced "
              + directory
              + " meanwhile");
    }
  }

  /** A missing record means "not committed" only if this holds afterwards. */
  private boolean exists() throws IOException {
    return fileSystem.exists(path());
  }

  private List<String> newNames() {
    return record.names(NEW);
  }

  private Set<FileStatus> newAmong(List<FileStatus> entries) {
    return record.namedAmong(NEW, entries);
  }

  private Set<FileStatus> oldAmong(List<FileStatus> entries) throws IOException {
    return record.identicalAmong(
        OLD,
        entries,
        "while an overwrite was unfinished. Delete the files that "
            + path().getName()
            + " lists as old");
  }
}
