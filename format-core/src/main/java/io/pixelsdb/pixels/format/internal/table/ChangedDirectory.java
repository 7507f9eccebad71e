package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Publication} that concerns one directory. */
final class ChangedDirectory {
  private static final int MAX_CLAIMS = 20;

  private final StagingArea area;
  private final Configuration conf;
  private final FileSystem fileSystem;
  final Path path;
  final List<NewFile> newFiles = new ArrayList<>();

  /** Of a replaced one, the sub-directories that readers enter. */
  final List<Path> children = new ArrayList<>();

  /** Its other sub-directories, which are deleted whole. */
  private final List<Path> litter = new ArrayList<>();

  boolean isReplaced;
  @Nullable WriteManifest manifest;

  ChangedDirectory(FileSystem fileSystem, Path path, StagingArea area, Configuration conf) {
    this.fileSystem = fileSystem;
    this.path = path;
    this.area = area;
    this.conf = conf;
  }

  boolean needsOneRename() {
    return !isReplaced
        && newFiles.size() <= 1
        && newFiles.stream().allMatch(this::isRenamed)
        && Entries.isWithin(path, area.home);
  }

  void moveAlone() throws IOException {
    fileSystem.mkdirs(path);
    for (NewFile file : newFiles) {
      try {
        move(file);
      } catch (IOException e) {
        // Only its answer may have been lost.
        if (!fileSystem.exists(TableFiles.child(path, file.name))) {
          throw e;
        }
      }
    }
  }

  Path move(NewFile file) throws IOException {
    Path target = TableFiles.child(path, file.name);
    if (fileSystem.getUri().equals(file.fileSystem.getUri())) {
      try {
        Entries.rename(fileSystem, file.path(), target);
        return target;
      } catch (IOException e) {
        // A place of its own may be in another encryption zone or mount, which no rename reaches.
        if (isRenamed(file)) {
          throw e;
        }
      }
    }
    if (!FileUtil.copy(
        file.fileSystem, file.path(), fileSystem, target, /* deleteSource= */ false, conf)) {
      throw new IOException("Cannot copy " + file.path() + " to " + target);
    }
    // A copy can arrive after another job has undone the rest.
    area.checkIntact();
    return target;
  }

  /** Whether a rename is sure to reach the directory from where the file lies. */
  private boolean isRenamed(NewFile file) {
    return Entries.isWithin(file.path(), area.home) && Entries.isWithin(path, area.home);
  }

  /**
   * Stores the manifest. An overwrite first settles all other writes, and then looks again, so of
   * two that meet at most one gets through with the same old files.
   *
   * @param kept the directories that the write adds to, and all above them
   * @param sparesHidden whether to leave the hidden entries that Pixels has not made
   */
  void claim(Set<Path> kept, boolean sparesHidden) throws IOException {
    if (!isReplaced && newFiles.isEmpty()) {
      fileSystem.mkdirs(path);
      return;
    } else if (!isReplaced) {
      announce(Collections.emptyList());
      return;
    }
    for (int attempt = 0; attempt < MAX_CLAIMS; attempt++) {
      List<FileStatus> old = filesAmong(entries(sparesHidden));
      if (settleOthers(old)) {
        continue;
      }
      WriteManifest own = announce(old);
      // A compaction that missed the manifest must not move a file in after the second look.
      Replacement.interruptAll(fileSystem, path);
      List<FileStatus> entries = entries(sparesHidden);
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

  private List<FileStatus> entries(boolean sparesHidden) throws IOException {
    return Entries.of(fileSystem, path).stream()
        .filter(entry -> !StagingArea.owns(entry.getPath()))
        .filter(entry -> !HiveMoves.isStaging(entry))
        .filter(entry ->
            !sparesHidden
                || !TableFiles.isHidden(entry)
                || WriteManifest.isManifest(entry)
                || Trace.isAny(entry))
        .collect(toList());
  }

  /** What a link leads to is not ours to delete. */
  private boolean isLink(FileStatus entry) {
    return fileSystem instanceof RawLocalFileSystem
        && Files.isSymbolicLink(
            ((RawLocalFileSystem) fileSystem).pathToFile(entry.getPath()).toPath());
  }

  void deleteRest(Set<Path> kept) throws IOException {
    for (Path folder : litter) {
      Entries.delete(fileSystem, folder, /* recursive= */ true);
    }
    if (!kept.contains(path) && Entries.of(fileSystem, path).isEmpty()) {
      Entries.delete(fileSystem, path, /* recursive= */ false);
    }
  }

  private static List<FileStatus> filesAmong(List<FileStatus> entries) {
    return entries.stream().filter(entry -> !entry.isDirectory()).collect(toList());
  }

  private static Set<String> names(Collection<FileStatus> files) {
    return files.stream().map(file -> file.getPath().getName()).collect(toSet());
  }
}
