package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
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

  private static final String DIRECTORY = "directory";
  private static final String OVERWRITE = "overwrite";
  private static final String NEW = "new:";
  private static final String OLD = "old:";

  private final FileSystem fileSystem;
  private final Path directory;
  private final StagingArea area;
  private final Properties content;

  private WriteManifest(
      FileSystem fileSystem, Path directory, StagingArea area, Properties content) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.area = area;
    this.content = content;
  }

  public static boolean isManifest(FileStatus entry) {
    return entry.isFile() && entry.getPath().getName().startsWith(PREFIX);
  }

  /** The files right in a directory that are not committed yet, or are replaced already. */
  public static List<FileStatus> hiddenIn(Path directory, Configuration conf) throws IOException {
    FileSystem fileSystem = HadoopFiles.fileSystem(directory, conf);
    Set<Path> committed = new HashSet<>();
    while (true) {
      List<FileStatus> entries = new ArrayList<>(Entries.of(fileSystem, directory));
      List<FileStatus> visible = new ArrayList<>(entries);
      if (hideFrom(visible, fileSystem, entries, committed)) {
        entries.removeAll(new HashSet<>(visible));
        return entries;
      }
    }
  }

  /** Settles each write that has, at any depth below a directory, a new file with such a name. */
  public static void settleUnder(Path directory, Predicate<String> isChosen, Configuration conf)
      throws IOException {
    FileSystem fileSystem = HadoopFiles.fileSystem(directory, conf);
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
        List<FileStatus> added = manifest.newAmong(entries);
        if (manifest.area.isCommitted()) {
          // The listing may be older than the commit, unless some files were deleted since.
          if (committed.add(entry.getPath()) && added.size() < manifest.newNames().size()) {
            return false;
          }
          files.removeAll(new HashSet<>(manifest.oldAmong(entries)));
        } else if (manifest.exists()) {
          files.removeAll(new HashSet<>(added));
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
          && Boolean.parseBoolean(manifest.content.getProperty(OVERWRITE))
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
      Collection<Path> newFiles,
      Collection<FileStatus> oldFiles,
      boolean isOverwrite) {
    Properties content = new Properties();
    content.setProperty(OVERWRITE, Boolean.toString(isOverwrite));
    content.setProperty(
        HOME,
        Entries.isWithin(directory, area.home)
            ? Integer.toString(directory.depth() - area.home.depth())
            : area.home.toUri().toString());
    content.setProperty(DIRECTORY, directory.toUri().getPath());
    newFiles.forEach(file -> content.setProperty(NEW + file.getName(), ""));
    oldFiles.forEach(file -> content.setProperty(OLD + file.getPath().getName(), identity(file)));
    return new WriteManifest(fileSystem, directory, area, content);
  }

  /** Returns null if it is gone. */
  static @Nullable WriteManifest read(FileSystem fileSystem, Path path) throws IOException {
    Properties content = new Properties();
    try (InputStream in = fileSystem.open(path)) {
      content.load(in);
    } catch (IOException e) {
      // HDFS reports a file that goes while it is read as a missing block.
      if (e instanceof FileNotFoundException || !fileSystem.exists(path)) {
        return null;
      }
      throw e;
    }
    String place = content.getProperty(HOME);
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
      homeSystem = HadoopFiles.fileSystem(home, fileSystem.getConf());
    }
    return new WriteManifest(
        fileSystem, path.getParent(), new StagingArea(homeSystem, home, id), content);
  }

  Path path() {
    return TableFiles.child(directory, PREFIX + area.id);
  }

  /** By a rename, so that no reader meets half of it. */
  void store() throws IOException {
    try (OutputStream out = fileSystem.create(draft())) {
      content.store(out, "Files that a write of Pixels adds and replaces. Do not delete this.");
    }
    Entries.rename(fileSystem, draft(), path());
  }

  private Path draft() {
    return TableFiles.child(directory, "." + path().getName());
  }

  /** Ends another job's write in this directory: as it would have if it committed, else undone. */
  void settle() throws IOException {
    area.delete();
    if (area.isCommitted()) {
      finish();
    } else if (exists()) {
      undo();
    }
  }

  /** For a write that has committed. */
  void finish() throws IOException {
    if (content.stringPropertyNames().stream().anyMatch(key -> key.startsWith(OLD))) {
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

  private void delete(List<FileStatus> files) throws IOException {
    for (FileStatus file : files) {
      Entries.delete(fileSystem, file.getPath(), /* recursive= */ false);
    }
  }

  /** A missing record means "not committed" only if this holds afterwards. */
  private boolean exists() throws IOException {
    return fileSystem.exists(path());
  }

  private List<String> newNames() {
    return content.stringPropertyNames().stream()
        .filter(key -> key.startsWith(NEW))
        .map(key -> key.substring(NEW.length()))
        .collect(toList());
  }

  private List<FileStatus> newAmong(List<FileStatus> entries) {
    return entries.stream()
        .filter(entry -> content.containsKey(NEW + entry.getPath().getName()))
        .collect(toList());
  }

  private List<FileStatus> oldAmong(List<FileStatus> entries) throws IOException {
    List<FileStatus> old = new ArrayList<>();
    for (FileStatus entry : entries) {
      String recorded = content.getProperty(OLD + entry.getPath().getName(), "");
      if (recorded.equals(identity(entry))) {
        old.add(entry);
      } else if (recorded.startsWith(entry.getLen() + " ")
          && !TableFiles.isHidden(entry)
          && !directory.toUri().getPath().equals(content.getProperty(DIRECTORY))) {
        throw new IOException(
            directory
                + " was copied while an overwrite was unfinished. Delete the files that "
                + path().getName()
                + " lists as old");
      }
    }
    return old;
  }

  /** Hive gives the name of a deleted file to the next. */
  private static String identity(FileStatus file) {
    return file.getLen() + " " + file.getModificationTime();
  }
}
