package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.internal.work.Resources;
import java.io.IOException;
import java.util.ArrayList;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Moves staged files into their directories, and removes the files that they replace. For readers
 * all of that happens in one step, wherever the job fails or dies: each directory first gets a
 * {@link WriteManifest}, and one step of the {@link StagingArea} commits them all.
 */
public final class Publication {
  /** Makes new partitions known to the metastore. */
  @FunctionalInterface
  public interface Registration {
    void run() throws IOException;
  }

  private final StagingArea area;
  private final Configuration conf;
  private final FileSystems fileSystems;
  private final Map<Path, List<Path>> additions = new LinkedHashMap<>();
  private final Set<Path> replaced = new LinkedHashSet<>();

  /** By qualified path, each directory that changes. */
  private final Map<Path, ChangedDirectory> directories = new HashMap<>();

  /** The directories of the additions, and all above them. Others go if they end up empty. */
  private final Set<Path> kept = new HashSet<>();

  private Parallel.@Nullable Action<List<FileStatus>> hivesTrash;
  private boolean mayHaveMoved;

  public Publication(StagingArea area, Configuration conf) {
    this.area = area;
    this.conf = conf;
    this.fileSystems = new FileSystems(conf);
  }

  /** The files lie in the staging area, and have names that no other write uses. */
  public void add(Path directory, List<Path> files) {
    additions.computeIfAbsent(directory, key -> new ArrayList<>()).addAll(files);
  }

  /** Adds a file that lies elsewhere, under a name that no other write uses. */
  public void adopt(Path directory, Path file, String name) throws IOException {
    directory(directory).newFiles.add(new NewFile(fileSystems.of(file), file, name));
  }

  /**
   * Has {@link #replace} leave the hidden entries that are not those of Pixels, and hand each
   * directory's old data files to the trash once the write has committed.
   */
  public void replaceAsHiveDoes(Parallel.Action<List<FileStatus>> trash) {
    hivesTrash = trash;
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
  public void run(@Nullable Registration register) throws IOException {
    area.checkIntact();
    for (Map.Entry<Path, List<Path>> addition : additions.entrySet()) {
      List<NewFile> newFiles = directory(addition.getKey()).newFiles;
      addition
          .getValue()
          .forEach(file -> newFiles.add(new NewFile(area.fileSystem, file, file.getName())));
    }
    for (Path named : directories.keySet()) {
      for (Path above = named; above != null; above = above.getParent()) {
        kept.add(above);
      }
    }
    for (Path path : replaced) {
      directory(path).isReplaced = true;
    }
    ChangedDirectory only = directories.size() == 1 ? directories.values().iterator().next() : null;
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

  private void commit(@Nullable Registration register) throws IOException {
    try {
      List<NewFile> newFiles = new ArrayList<>();
      directories.values().forEach(directory -> newFiles.addAll(directory.newFiles));
      Parallel.forEach(newFiles, file -> file.enter(area));
      claimAll();
      mayHaveMoved = true;
      List<Resources.Step<?>> moves = new ArrayList<>();
      for (ChangedDirectory directory : directories.values()) {
        directory.newFiles.forEach(file -> moves.add(() -> directory.move(file)));
      }
      Parallel.forEach(moves, Resources.Step::run);
      if (register != null) {
        register.run();
        // Until then, Hive would have replaced the directory of a new partition.
        Parallel.forEach(manifests(), WriteManifest::checkExists);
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
    Parallel.forEach(manifests(), WriteManifest::undo);
    mayHaveMoved = false;
    area.deleteRecords();
    return false;
  }

  /** From the top down, since replacing a directory replaces those that it turns out to hold. */
  private void claimAll() throws IOException {
    Queue<ChangedDirectory> waiting =
        new PriorityQueue<>(Comparator.comparingInt(directory -> directory.path.depth()));
    waiting.addAll(directories.values());
    while (!waiting.isEmpty()) {
      List<ChangedDirectory> level = new ArrayList<>();
      int depth = waiting.element().path.depth();
      while (!waiting.isEmpty() && waiting.element().path.depth() == depth) {
        level.add(waiting.remove());
      }
      Parallel.forEach(
          level, directory -> directory.claim(kept, /* sparesHidden= */ hivesTrash != null));
      for (ChangedDirectory parent : level) {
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
      if (hivesTrash != null) {
        // On the caller's thread, since each user has a trash.
        for (WriteManifest manifest : manifests()) {
          List<FileStatus> old = manifest.oldDataFiles();
          if (!old.isEmpty()) {
            hivesTrash.run(old);
          }
        }
      }
      Parallel.forEach(manifests(), WriteManifest::finish);
      area.deleteRecords();
      List<ChangedDirectory> deepestFirst = new ArrayList<>(directories.values());
      deepestFirst.sort(Comparator.comparingInt(directory -> -directory.path.depth()));
      for (ChangedDirectory directory : deepestFirst) {
        directory.deleteRest(kept);
      }
    } catch (IOException e) {
      Logger.getLogger(Publication.class.getName())
          .log(Level.WARNING, "The write to " + area.home + " has committed, but left files", e);
    }
  }

  private List<WriteManifest> manifests() {
    List<WriteManifest> manifests = new ArrayList<>();
    for (ChangedDirectory directory : directories.values()) {
      if (directory.manifest != null) {
        manifests.add(directory.manifest);
      }
    }
    return manifests;
  }

  /** On the caller's thread, so that the file system belongs to the caller's user. */
  private ChangedDirectory directory(Path given) throws IOException {
    FileSystem fileSystem = fileSystems.of(given);
    return directories.computeIfAbsent(
        Entries.qualified(fileSystem, given),
        path -> new ChangedDirectory(fileSystem, path, area, conf));
  }
}
