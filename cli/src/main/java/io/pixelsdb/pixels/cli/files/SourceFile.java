package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.internal.io.LocalInputFile;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * A file to read.
 *
 * @param name its local path or Hadoop URI
 */
public record SourceFile(String name, long length, Resources.Step<InputFile> opener) {
  public InputFile open() throws IOException {
    return opener.run();
  }

  /** Like {@link #list}, but a folder without data files is an error. */
  public static List<SourceFile> listSome(String name) throws IOException {
    List<SourceFile> files = list(name);
    if (files.isEmpty()) {
      throw new IOException(name + " has no data files");
    }
    return files;
  }

  /** A folder stands for the data files in it, at any depth. */
  public static List<SourceFile> list(String name) throws IOException {
    Path local = Locations.local(name).orElse(null);
    if (local == null || Files.isDirectory(local)) {
      return listInHadoop(name, local);
    } else if (Files.exists(local) && !Files.isRegularFile(local)) {
      throw new IOException(name + " is a pipe or a device. Save its contents to a file first");
    }
    return List.of(of(local, Files.size(local)));
  }

  public static long totalLength(List<SourceFile> files) {
    return files.stream().mapToLong(SourceFile::length).sum();
  }

  private static SourceFile of(Path path, long length) {
    return new SourceFile(path.toString(), length, () -> LocalInputFile.open(path));
  }

  private static List<SourceFile> listInHadoop(String name, @Nullable Path local)
      throws IOException {
    Configuration conf = Locations.configuration();
    List<SourceFile> files = new ArrayList<>();
    for (FileStatus file : TableFiles.list(Locations.hadoop(name), conf)) {
      org.apache.hadoop.fs.Path path = file.getPath();
      long length = file.getLen();
      files.add(
          local == null
              ? new SourceFile(path.toString(), length, () -> HadoopFiles.open(path, length, conf))
              : of(Path.of(path.toUri().getPath()), length));
    }
    return files;
  }
}
