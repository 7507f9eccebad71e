package io.pixelsdb.pixels.format.internal.table;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest stores: lists of files below one directory, and a few values. Hive gives the name
 * of a deleted file to the next, so a file that is to be replaced is also known by length and time.
 */
final class FileRecord {
  private static final String DIRECTORY = "directory";

  private final Path directory;
  private final Properties content = new Properties();

  private FileRecord(Path directory) {
    this.directory = directory;
  }

  static FileRecord of(Path directory) {
    FileRecord record = new FileRecord(directory);
    record.put(DIRECTORY, directory.toUri().getPath());
    return record;
  }

  /** Of the directory that the file lies in. */
  static FileRecord read(FileSystem fileSystem, Path file) throws IOException {
    FileRecord record = new FileRecord(file.getParent());
    try (InputStream in = fileSystem.open(file)) {
      record.content.load(in);
    } catch (IOException e) {
      // HDFS reports a file that goes while it is read as a missing block.
      throw e instanceof FileNotFoundException || fileSystem.exists(file)
          ? e
          : new FileNotFoundException(file + " was deleted");
    }
    return record;
  }

  void write(FileSystem fileSystem, Path file, String comment) throws IOException {
    try (OutputStream out = fileSystem.create(file)) {
      content.store(out, comment);
    }
  }

  void put(String key, String value) {
    content.setProperty(key, value);
  }

  @Nullable String get(String key) {
    return content.getProperty(key);
  }

  void addName(String list, String name) {
    put(list + name, "");
  }

  void addIdentity(String list, FileStatus file) {
    put(key(list, file), identity(file));
  }

  List<String> names(String list) {
    return content.stringPropertyNames().stream()
        .filter(key -> key.startsWith(list))
        .map(key -> key.substring(list.length()))
        .collect(toList());
  }

  Set<FileStatus> namedAmong(String list, Collection<FileStatus> files) {
    return files.stream()
        .filter(file -> content.containsKey(key(list, file)))
        .collect(Collectors.toSet());
  }

  /**
   * Those files that are the very ones of the list.
   *
   * @param ifCopied ends the error for a copy of the directory, whose files have other times
   */
  Set<FileStatus> identicalAmong(String list, Collection<FileStatus> files, String ifCopied)
      throws IOException {
    Set<FileStatus> identical = new HashSet<>();
    for (FileStatus file : files) {
      String recorded = content.getProperty(key(list, file), "");
      if (recorded.equals(identity(file))) {
        identical.add(file);
      } else if (recorded.startsWith(file.getLen() + " ")
          && !TableFiles.isHidden(file)
          && !directory.toUri().getPath().equals(get(DIRECTORY))) {
        throw new IOException(
            file.getPath()
                + " may or may not have been replaced, since its directory was copied "
                + ifCopied);
      }
    }
    return identical;
  }

  private String key(String list, FileStatus file) {
    return list + TableFiles.nameBelow(directory, file.getPath());
  }

  private static String identity(FileStatus file) {
    return file.getLen() + " " + file.getModificationTime();
  }
}
