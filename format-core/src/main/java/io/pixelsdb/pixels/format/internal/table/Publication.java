package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.internal.work.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Moves staged files into their directories, and removes the files that they replace. For readers
 * all of that happens in one step, wherever the job fails or dies: each directory first gets a
 * {@link WriteManifest}, and one step of the {@link StagingArea} commits them all.
 */
public final class Publication {
  private static final int MAX_CLAIMS = 20;

  private final StagingArea area;
  private final Configuration conf;
  private final Map<Path, List<Path>> additions = new LinkedHashMap<>();
  private final Set<Path> replaced = new LinkedHashSet<>();

  /** By qualified path, each directory that changes. */
  private final Map<Path, Directory> directories = new HashMap<>();

  /** The directories of the additions, and all above them. Others go if they end up empty. */
  private final Set<Path> kept = new HashSet<>();

  private boolean mayHaveMoved;

  public Publication(StagingArea area, Configuration conf) {
    this.area = area;
    this.conf = conf;
  }

  /** The files lie in the staging area, and have names that no other write uses. */
  public void add(Path directory, List<Path> files) {
    additions.computeIfAbsent(directory, key -> new ArrayList<>()).addAll(files);
  }

  /**
   * Has all that the directory holds removed, at any depth, but for other jobs' staged files. It
   * goes too, unless it is added to.
   */
  public void replace(Path directory) {
    replaced.add(directory);
  }

  public Map<Path, List<Path>> additions() {
    return Collections.unmodifiableMap(additions);
  }

  public Set<Path> replaced() {
    return Collections.unmodifiableSet(replaced);
  }

  /**
   * Returns if, and only if, the write has committed.
   *
   * @param register what must be done once the new files are in place, and before they count
   */
  public void run(@Nullable Runnable register) throws IOException {
    area.checkIntact();
    for (Map.Entry<Path, List<Path>> addition : additions.entrySet()) {
      directory(addition.getKey()).newFiles.addAll(addition.getValue());
    }
    for (Path named : directories.keySet()) {
      for (Path above = named; above != null; above = above.getParent()) {
        kept.add(above);
      }
    }
    for (Path path : replaced) {
      directory(path).isReplaced = true;
    }
    Directory only = directories.size() == 1 ? directories.values().iterator().next() : null;
    if (register == null && only != null && only.needsOneRename()) {
      only.moveAlone();
    } else {
      commit(register);
      clearUp();
    }
  }

  /** After a failure: whether all its files are out of their directories again. */
  public boolean isUndone() {
    return !mayHaveMoved;
  }

  private void commit(@Nullable Runnable register) throws IOException {
    try {
      claimAll();
      mayHaveMoved = true;
      List<Resources.Step<?>> moves = new ArrayList<>();
      for (Directory directory : directories.values()) {
        directory.newFiles.forEach(file -> moves.add(() -> directory.move(file)));
      }
      forEach(moves, Resources.Step::run);
      if (register != null) {
        register.run();
        // Until then, Hive would have replaced the directory of a new partition.
        forEach(manifests(), WriteManifest::checkExists);
      }
      area.commit();
    } catch (Throwable failure) {
      // The commit may have happened although its answer was lost.
      AtomicBoolean isCommitted = new AtomicBoolean();
      Resources.closeAfter(failure, () -> isCommitted.set(undoUnlessCommitted()));
      if (!isCommitted.get()) {
        throw failure;
      }
    }
  }

  private boolean undoUnlessCommitted() throws IOException {
    if (area.abortUnlessCommitted()) {
      return true;
    }
    forEach(manifests(), WriteManifest::undo);
    mayHaveMoved = false;
    area.deleteRecords();
    return false;
  }

  /** From the top down, since replacing a directory replaces those that it turns out to hold. */
  private void claimAll() throws IOException {
    Queue<Directory> waiting =
        new PriorityQueue<>(Comparator.comparingInt(directory -> directory.path.depth()));
    waiting.addAll(directories.values());
    while (!waiting.isEmpty()) {
      List<Directory> level = new ArrayList<>();
      int depth = waiting.element().path.depth();
      while (!waiting.isEmpty() && waiting.element().path.depth() == depth) {
        level.add(waiting.remove());
      }
      forEach(level, Directory::claim);
      for (Directory parent : level) {
        for (Path child : parent.children) {
          if (!directories.containsKey(child)) {
            waiting.add(directory(child));
          }
          directory(child).isReplaced = true;
        }
      }
    }
  }

  /** A failure is no longer the write's: its caller would run it again, and so double the rows. */
  private void clearUp() {
    try {
      area.ensureRecord();
      forEach(manifests(), WriteManifest::finish);
      area.deleteRecords();
      List<Directory> deepestFirst = new ArrayList<>(directories.values());
      deepestFirst.sort(Comparator.comparingInt(directory -> -directory.path.depth()));
      for (Directory directory : deepestFirst) {
        directory.deleteRest();
      }
    } catch (IOException e) {
      Logger.getLogger(Publication.class.getName())
          .log(Level.WARNING, "The write to " + area.home + " has committed, but left files", e);
    }
  }

  private List<WriteManifest> manifests() {
    List<WriteManifest> manifests = new ArrayList<>();
    for (Directory directory : directories.values()) {
      if (directory.manifest != null) {
        manifests.add(directory.manifest);
      }
    }
    return manifests;
  }

  /** On the caller's thread, so that the file system belongs to the caller's user. */
  private Directory directory(Path given) throws IOException {
    FileSystem fileSystem = FileSystems.of(given, conf);
    return directories.computeIfAbsent(
        Entries.qualified(fileSystem, given), path -> new Directory(fileSystem, path));
  }

  @FunctionalInterface
  private interface Action<T> {
    void run(T item) throws IOException;
  }

  /** Side by side. Nothing runs on after a failure, for a late move would outlast the undoing. */
  private static <T> void forEach(List<T> items, Action<T> action) throws IOException {
    Semaphore idle = new Semaphore(items.size());
    AtomicBoolean isOver = new AtomicBoolean();
    try {
      Parallel.map(
          items,
          item -> {
            idle.acquireUninterruptibly();
            try {
              if (!isOver.get()) {
                action.run(item);
              }
              return item;
            } catch (Throwable failure) {
              isOver.set(true);
              throw failure;
            } finally {
              idle.release();
            }
          });
    } finally {
      isOver.set(true);
      idle.acquireUninterruptibly(items.size());
      idle.release(items.size());
    }
  }

  private final class Directory {
    final FileSystem fileSystem;
    final Path path;
    final List<Path> newFiles = new ArrayList<>();

    /** Of a replaced one, the sub-directories that readers enter. */
    final List<Path> children = new ArrayList<>();

    /** Its other sub-directories, which are deleted whole. */
    final List<Path> litter = new ArrayList<>();

    boolean isReplaced;
    @Nullable WriteManifest manifest;

    Directory(FileSystem fileSystem, Path path) {
      this.fileSystem = fileSystem;
      this.path = path;
    }

    boolean needsOneRename() {
      return !isReplaced && newFiles.size() <= 1 && Entries.isWithin(path, area.home);
    }

    void moveAlone() throws IOException {
      fileSystem.mkdirs(path);
      for (Path file : newFiles) {
        try {
          move(file);
        } catch (IOException e) {
          // Only its answer may have been lost.
          if (!fileSystem.exists(TableFiles.child(path, file.getName()))) {
            throw e;
          }
        }
      }
    }

    Path move(Path file) throws IOException {
      Path target = TableFiles.child(path, file.getName());
      if (fileSystem.getUri().equals(area.fileSystem.getUri())) {
        try {
          Entries.rename(fileSystem, file, target);
          return target;
        } catch (IOException e) {
          // A place of its own may be in another encryption zone or mount, which no rename reaches.
          if (Entries.isWithin(path, area.home)) {
            throw e;
          }
        }
      }
      if (!FileUtil.copy(
          area.fileSystem, file, fileSystem, target, /* deleteSource= */ false, conf)) {
        throw new IOException("Cannot copy " + file + " to " + target);
      }
      // A copy can arrive after another job has undone the rest.
      area.checkIntact();
      return target;
    }

    /**
     * Stores the manifest. An overwrite first settles all other writes, and then looks again, so of
     * two that meet at most one gets through with the same old files.
     */
    void claim() throws IOException {
      if (!isReplaced && newFiles.isEmpty()) {
        fileSystem.mkdirs(path);
        return;
      } else if (!isReplaced) {
        announce(Collections.emptyList());
        return;
      }
      for (int attempt = 0; attempt < MAX_CLAIMS; attempt++) {
        List<FileStatus> old = filesAmong(entries());
        if (settleOthers(old)) {
          continue;
        }
        WriteManifest own = announce(old);
        // A compaction that missed the manifest must not move a file in after the second look.
        Replacement.interruptAll(fileSystem, path);
        List<FileStatus> entries = entries();
        entries.removeIf(entry -> entry.getPath().getName().equals(own.path().getName()));
        if (names(old).containsAll(names(filesAmong(entries)))) {
          for (FileStatus entry : entries) {
            if (entry.isDirectory()) {
              Path child = TableFiles.child(path, entry.getPath().getName());
              boolean isLitter = TableFiles.isHidden(entry) || isLink(entry);
              (isLitter && !kept.contains(child) ? litter : children).add(child);
            }
          }
          return;
        }
        own.undo();
      }
      throw new IOException(path + " cannot be overwritten, since other jobs keep changing it");
    }

    private WriteManifest announce(List<FileStatus> oldFiles) throws IOException {
      WriteManifest own = WriteManifest.of(fileSystem, path, area, newFiles, oldFiles, isReplaced);
      manifest = own;
      own.store();
      return own;
    }

    /** Returns whether there were any. */
    private boolean settleOthers(List<FileStatus> files) throws IOException {
      List<FileStatus> found = files.stream().filter(WriteManifest::isManifest).collect(toList());
      for (FileStatus file : found) {
        WriteManifest other = WriteManifest.read(fileSystem, file.getPath());
        if (other != null) {
          other.settle();
        }
      }
      return !found.isEmpty();
    }

    private List<FileStatus> entries() throws IOException {
      return Entries.of(fileSystem, path).stream()
          .filter(entry -> !StagingArea.owns(entry.getPath()))
          .filter(entry -> !HiveMoves.isStaging(entry))
          .collect(toList());
    }

    /** What a link leads to is not ours to delete. */
    private boolean isLink(FileStatus entry) {
      return fileSystem instanceof RawLocalFileSystem
          && Files.isSymbolicLink(
              ((RawLocalFileSystem) fileSystem).pathToFile(entry.getPath()).toPath());
    }

    void deleteRest() throws IOException {
      for (Path folder : litter) {
        Entries.delete(fileSystem, folder, /* recursive= */ true);
      }
      if (!kept.contains(path) && Entries.of(fileSystem, path).isEmpty()) {
        Entries.delete(fileSystem, path, /* recursive= */ false);
      }
    }
  }

  private static List<FileStatus> filesAmong(List<FileStatus> entries) {
    return entries.stream().filter(entry -> !entry.isDirectory()).collect(toList());
  }

  private static Set<String> names(Collection<FileStatus> files) {
    return files.stream().map(file -> file.getPath().getName()).collect(toSet());
  }
}
