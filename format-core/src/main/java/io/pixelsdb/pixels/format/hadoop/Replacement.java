package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.io.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A manifest, which says that some files of a directory replace others. With it, files change
 * places in one step although no file system can rename several: once all targets are there,
 * readers leave out the sources, and until then the targets.
 *
 * <p>A listing is no snapshot. So the manifest comes {@link #MAX_LISTING_NANOS} before the first
 * target, and the sources stay as long after the last. A listing that takes no longer thus sees the
 * manifest if it sees a target, and all targets if it misses a source. A slower one is repeated.
 */
final class Replacement {
  static final long MAX_LISTING_NANOS = TimeUnit.SECONDS.toNanos(1);

  /**
   * An empty file in each directory that was ever compacted. Only there must a listing be repeated.
   */
  static final String MARKER = "_COMPACTED";

  static final String STAGING_PREFIX = ".compaction-";
  static final String MANIFEST_PREFIX = "_compaction-";

  private static final String DIRECTORY = "directory";
  private static final String SOURCE = "source:";
  private static final String TARGET = "target:";

  final Path directory;
  private final FileSystem fileSystem;
  private final String id;

  /** The directory's path; each source's length and time, by its path below that; the targets. */
  private final Properties content = new Properties();

  Replacement(FileSystem fileSystem, Path directory, String id) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.id = id;
  }

  static boolean isManifest(FileStatus file) {
    return file.isFile() && file.getPath().getName().startsWith(MANIFEST_PREFIX);
  }

  static Replacement read(FileSystem fileSystem, Path manifest) throws IOException {
    Replacement replacement =
        new Replacement(
            fileSystem,
            manifest.getParent(),
            manifest.getName().substring(MANIFEST_PREFIX.length()));
    try (InputStream in = fileSystem.open(manifest)) {
      replacement.content.load(in);
    }
    return replacement;
  }

  /** Takes from a listing of the directory, at any depth, the files that readers must leave out. */
  void hideFrom(List<FileStatus> files) throws IOException {
    Set<String> names =
        files.stream()
            .map(file -> TableFiles.nameBelow(directory, file.getPath()))
            .collect(Collectors.toSet());
    Set<String> targets = new HashSet<>(names(TARGET));
    Set<FileStatus> sources = names.containsAll(targets) ? sourcesAmong(files) : null;
    files.removeIf(
        file ->
            sources == null
                ? targets.contains(TableFiles.nameBelow(directory, file.getPath()))
                : sources.contains(file));
  }

  /**
   * Hive gives the name of a deleted file to the next, so a source is known by its length and time
   * too.
   */
  Set<FileStatus> sourcesAmong(List<FileStatus> files) throws IOException {
    Set<FileStatus> sources = new HashSet<>();
    for (FileStatus file : files) {
      String recorded =
          content.getProperty(SOURCE + TableFiles.nameBelow(directory, file.getPath()), "");
      if (recorded.equals(identity(file))) {
        sources.add(file);
      } else if (recorded.startsWith(file.getLen() + " ")
          && !directory.toUri().getPath().equals(content.getProperty(DIRECTORY))) {
        throw new IOException(
            directory
                + " was copied while a compaction was unfinished, so "
                + file.getPath().getName()
                + " may or may not have been replaced. Finish the compaction of the original, and copy it again");
      }
    }
    return sources;
  }

  private static String identity(FileStatus file) {
    return file.getLen() + " " + file.getModificationTime();
  }

  private List<String> names(String kind) {
    return content.stringPropertyNames().stream()
        .filter(key -> key.startsWith(kind))
        .map(key -> key.substring(kind.length()))
        .collect(toList());
  }

  /** The hidden directory that holds the targets until they are published. */
  Path staging() {
    return TableFiles.child(directory, STAGING_PREFIX + id);
  }

  private Path manifest() {
    return TableFiles.child(directory, MANIFEST_PREFIX + id);
  }

  /**
   * Writes the manifest. The targets must be complete, so that {@link #abortUnlessPublished} can
   * stop it.
   */
  void announce(Collection<FileStatus> sources, Collection<String> targets) throws IOException {
    content.setProperty(DIRECTORY, directory.toUri().getPath());
    sources.forEach(
        file ->
            content.setProperty(
                SOURCE + TableFiles.nameBelow(directory, file.getPath()), identity(file)));
    targets.forEach(name -> content.setProperty(TARGET + name, ""));
    if (!fileSystem.exists(TableFiles.child(directory, MARKER))) {
      fileSystem.create(TableFiles.child(directory, MARKER)).close();
    }
    Path draft = TableFiles.child(staging(), "manifest");
    try (OutputStream out = fileSystem.create(draft)) {
      content.store(out, "Files that a compaction of Pixels replaces. Run it again to finish it.");
    }
    move(draft, manifest());
  }

  /** Moves the targets in, unless a source is no longer among the files that readers see. */
  void publish(List<FileStatus> visible) throws IOException {
    if (sourcesAmong(visible).size() != names(SOURCE).size() || !fileSystem.exists(manifest())) {
      throw interference();
    }
    for (String name : names(TARGET)) {
      move(TableFiles.child(staging(), name), TableFiles.child(directory, name));
    }
    checkNotAborted();
  }

  /**
   * On an object store a move is a copy, which may arrive after another run has undone the rest.
   * The sources are looked at last: if all are still there, no one has finished this replacement.
   */
  private void checkNotAborted() throws IOException {
    if (!(fileSystem.exists(manifest()) && hasAllTargets())
        && remainingSources().size() == names(SOURCE).size()) {
      undo();
      throw interference();
    }
  }

  private void move(Path from, Path to) throws IOException {
    if (!fileSystem.exists(from)) {
      throw interference();
    } else if (!fileSystem.rename(from, to)) {
      throw new IOException("Cannot move " + from + " to " + to);
    }
  }

  private IOException interference() {
    return new IOException(
        directory
            + " was overwritten or compacted by another job meanwhile, and is left as that made it");
  }

  /**
   * Ends any further publishing, by any process, and undoes it unless it was complete.
   *
   * @return whether it was complete
   */
  boolean abortUnlessPublished() throws IOException {
    delete(staging(), /* recursive= */ true);
    boolean isPublished = content.containsKey(DIRECTORY) && hasAllTargets();
    if (!isPublished) {
      undo();
    }
    return isPublished;
  }

  private boolean hasAllTargets() throws IOException {
    for (String name : names(TARGET)) {
      if (!fileSystem.exists(TableFiles.child(directory, name))) {
        return false;
      }
    }
    return true;
  }

  private void undo() throws IOException {
    for (String name : names(TARGET)) {
      delete(TableFiles.child(directory, name), /* recursive= */ false);
    }
    delete(manifest(), /* recursive= */ false);
  }

  private Set<FileStatus> remainingSources() throws IOException {
    List<FileStatus> present = new ArrayList<>();
    for (Path parent :
        names(SOURCE).stream()
            .map(name -> TableFiles.child(directory, name).getParent())
            .collect(Collectors.toSet())) {
      if (fileSystem.exists(parent)) {
        Collections.addAll(present, fileSystem.listStatus(parent));
      }
    }
    return sourcesAmong(present);
  }

  /** Deletes the sources of a published replacement, and then the manifest. */
  void finish() throws IOException {
    checkNotAborted();
    Parallel.map(
        new ArrayList<>(remainingSources()),
        source -> {
          delete(source.getPath(), /* recursive= */ false);
          // Hadoop's checksum file would condemn the next file of this name.
          return HadoopFiles.isRemote(fileSystem.getUri())
              || fileSystem.delete(
                  TableFiles.child(
                      source.getPath().getParent(), "." + source.getPath().getName() + ".crc"),
                  false);
        });
    delete(staging(), /* recursive= */ true);
    delete(manifest(), /* recursive= */ false);
  }

  private void delete(Path path, boolean recursive) throws IOException {
    if (!fileSystem.delete(path, recursive) && fileSystem.exists(path)) {
      throw new IOException("Cannot remove " + path);
    }
  }
}
