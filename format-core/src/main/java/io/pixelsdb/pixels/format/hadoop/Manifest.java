package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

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
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Says that some files of a directory, the targets, replace others, the sources. With it, files
 * change places in one step although no file system can rename several.
 */
final class Manifest {
  private static final String DIRECTORY = "directory";
  private static final String BALLOT = "ballot";
  private static final String SOURCE = "source:";
  private static final String TARGET = "target:";

  private final FileSystem fileSystem;
  private final Path directory;
  private final String id;

  /** The directory's path; each source's length and time, by its path below that; the targets. */
  private final Properties content = new Properties();

  private Manifest(FileSystem fileSystem, Path directory, String id) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.id = id;
  }

  static Manifest of(
      FileSystem fileSystem,
      Path directory,
      String id,
      Collection<FileStatus> sources,
      Collection<String> targets) {
    Manifest manifest = new Manifest(fileSystem, directory, id);
    manifest.content.setProperty(DIRECTORY, directory.toUri().getPath());
    manifest.content.setProperty(BALLOT, "");
    sources.forEach(
        file -> manifest.content.setProperty(SOURCE + manifest.nameOf(file), identity(file)));
    targets.forEach(name -> manifest.content.setProperty(TARGET + name, ""));
    return manifest;
  }

  static Manifest read(FileSystem fileSystem, Path directory, String id) throws IOException {
    Manifest manifest = new Manifest(fileSystem, directory, id);
    try (InputStream in = fileSystem.open(Trace.MANIFEST.in(directory, id))) {
      manifest.content.load(in);
    }
    return manifest;
  }

  void write(Path path) throws IOException {
    try (OutputStream out = fileSystem.create(path)) {
      content.store(out, "Files that a compaction of Pixels replaces. Run it again to finish it.");
    }
  }

  List<String> targets() {
    return names(TARGET);
  }

  /**
   * Takes from a listing of the directory, at any depth, the files that readers must leave out.
   *
   * @throws FileNotFoundException if the compaction has ended since the listing
   */
  void hideFrom(List<FileStatus> files) throws IOException {
    Set<String> targets = new HashSet<>(targets());
    if (files.stream().filter(file -> targets.contains(nameOf(file))).count() == targets.size()) {
      Set<FileStatus> sources = sourcesAmong(files);
      if (sources.size() == names(SOURCE).size() || isPublished()) {
        files.removeAll(sources);
        return;
      }
      // Another job has deleted a source, and the targets must not bring its rows back.
      fileSystem.getFileStatus(Trace.MANIFEST.in(directory, id));
    }
    files.removeIf(file -> targets.contains(nameOf(file)));
  }

  /** Of a manifest with all its targets. Without a ballot, their arrival has decided. */
  boolean isPublished() throws IOException {
    return !content.containsKey(BALLOT) || fileSystem.exists(Trace.PUBLISHED.in(directory, id));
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
    return remainingSources().size() == names(SOURCE).size();
  }

  boolean hasAllSourcesAmong(List<FileStatus> files) throws IOException {
    return sourcesAmong(files).size() == names(SOURCE).size();
  }

  Set<FileStatus> remainingSources() throws IOException {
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

  /** Hive gives the name of a deleted file to the next, so a source is known by its identity. */
  private Set<FileStatus> sourcesAmong(List<FileStatus> files) throws IOException {
    Set<FileStatus> sources = new HashSet<>();
    for (FileStatus file : files) {
      String recorded = content.getProperty(SOURCE + nameOf(file), "");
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

  private String nameOf(FileStatus file) {
    return TableFiles.nameBelow(directory, file.getPath());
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
}
