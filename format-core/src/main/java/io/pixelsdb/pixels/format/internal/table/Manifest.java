package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Says that some files of a directory, the targets, replace others, the sources. With it, files
 * change places in one step although no file system can rename several.
 */
final class Manifest {
  private static final String SOURCE = "source:";
  private static final String TARGET = "target:";

  /** The source whose rename publishes the targets: the smallest, since a rename may be a copy. */
  private static final String WITNESS = "witness";

  private final FileSystem fileSystem;
  private final Path directory;
  private final String id;
  private final FileRecord record;

  private Manifest(FileSystem fileSystem, Path directory, String id, FileRecord record) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.id = id;
    this.record = record;
  }

  static Manifest of(
      FileSystem fileSystem,
      Path directory,
      String id,
      Collection<FileStatus> sources,
      Collection<String> targets) {
    FileRecord record = FileRecord.of(directory);
    sources.forEach(file -> record.addIdentity(SOURCE, file));
    targets.forEach(name -> record.addName(TARGET, name));
    FileStatus smallest = Collections.min(sources, Comparator.comparingLong(FileStatus::getLen));
    record.put(WITNESS, TableFiles.nameBelow(directory, smallest.getPath()));
    return new Manifest(fileSystem, directory, id, record);
  }

  static Manifest read(FileSystem fileSystem, Path directory, String id) throws IOException {
    return new Manifest(
        fileSystem, directory, id, FileRecord.read(fileSystem, Trace.MANIFEST.in(directory, id)));
  }

  void write(Path path) throws IOException {
    record.write(
        fileSystem, path, "Files that a compaction of Pixels replaces. Run it again to finish it.");
  }

  List<String> targets() {
    return record.names(TARGET);
  }

  /**
   * Takes from a listing of the directory, at any depth, the files that readers must leave out.
   *
   * @throws FileNotFoundException if the compaction has ended since the listing
   */
  void hideFrom(List<FileStatus> files) throws IOException {
    Set<FileStatus> targets = record.namedAmong(TARGET, files);
    if (targets.size() == targets().size()) {
      Set<FileStatus> sources = sourcesAmong(files);
      if (sources.size() == sourceCount() || isPublished()) {
        files.removeAll(sources);
        return;
      }
      // Another job has deleted a source, and the targets must not bring its rows back.
      fileSystem.getFileStatus(Trace.MANIFEST.in(directory, id));
    }
    files.removeAll(targets);
  }

  boolean isPublished() throws IOException {
    // A manifest of the first form has no witness, and the arrival of its targets has decided.
    return record.get(WITNESS) == null || fileSystem.exists(Trace.PUBLISHED.in(directory, id));
  }

  /** Empty if it is gone. */
  Optional<Path> witness() throws IOException {
    return remainingSources().stream()
        .map(FileStatus::getPath)
        .filter(path -> TableFiles.nameBelow(directory, path).equals(record.get(WITNESS)))
        .findAny();
  }

  boolean hasAllTargets() throws IOException {
    for (String name : targets()) {
      if (!fileSystem.exists(TableFiles.child(directory, name))) {
        return false;
      }
    }
    return true;
  }

  boolean hasAllSources() throws IOException {
    return remainingSources().size() == sourceCount();
  }

  boolean hasAllSourcesAmong(List<FileStatus> files) throws IOException {
    return sourcesAmong(files).size() == sourceCount();
  }

  Set<FileStatus> remainingSources() throws IOException {
    List<FileStatus> present = new ArrayList<>();
    for (Path parent :
        record.names(SOURCE).stream()
            .map(name -> TableFiles.child(directory, name).getParent())
            .collect(Collectors.toSet())) {
      present.addAll(Entries.of(fileSystem, parent));
    }
    return sourcesAmong(present);
  }

  private int sourceCount() {
    return record.names(SOURCE).size();
  }

  private Set<FileStatus> sourcesAmong(List<FileStatus> files) throws IOException {
    return record.identicalAmong(
        SOURCE,
        files,
        "while a compaction was unfinished. Finish the compaction of the original, and copy it again");
  }
}
