package io.pixelsdb.pixels.format.hadoop;

import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.hadoop.HadoopInputFile;
import io.pixelsdb.pixels.format.internal.hadoop.HadoopOutputFile;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.settings.SettingSource;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Opens and creates files for {@link io.pixelsdb.pixels.format.read.PixelsReader} and {@link
 * io.pixelsdb.pixels.format.write.PixelsWriter}.
 */
public final class HadoopFiles {
  private HadoopFiles() {}

  public static InputFile open(Path path, Configuration conf) throws IOException {
    FileSystem fileSystem = FileSystems.of(path, conf);
    FileStatus status = fileSystem.getFileStatus(path);
    if (status.isDirectory()) {
      throw new IOException(path + " is a directory, not a Pixels file");
    }
    return HadoopInputFile.open(fileSystem, path, status.getLen());
  }

  /** Opens a file whose length is known, which saves a request. */
  public static InputFile open(Path path, long length, Configuration conf) throws IOException {
    return HadoopInputFile.open(FileSystems.of(path, conf), path, length);
  }

  /**
   * Returns the data files of a table or partition, at any depth, as the engines see them: without
   * hidden or empty files, and without those that an unfinished write or compaction hides.
   */
  public static List<FileStatus> list(Path path, Configuration conf) throws IOException {
    return TableFiles.list(path, conf);
  }

  /**
   * Starts a file that does not exist yet. It is written under a hidden name, and renamed on
   * commit.
   */
  public static OutputFile create(Path path, Configuration conf) throws IOException {
    FileSystem fileSystem = FileSystems.of(path, conf);
    if (fileSystem.exists(path)) {
      throw new FileAlreadyExistsException(path.toString(), null, "already exists");
    }
    return new HadoopOutputFile(
        fileSystem, new Path(path.getParent(), OutputFile.temporaryName()), path, conf::get);
  }

  /** Starts a file under its own name, for a job whose committer decides what becomes visible. */
  public static OutputFile createForTask(Path path, Configuration conf, SettingSource settings)
      throws IOException {
    FileSystem fileSystem = path.getFileSystem(conf);
    if (FileSystems.hasChecksumFiles(fileSystem)) {
      // An earlier attempt or another format may have left a checksum file under this name.
      FileSystems.of(path, conf)
          .delete(((LocalFileSystem) fileSystem).getChecksumFile(path), false);
    }
    return new HadoopOutputFile(FileSystems.of(path, conf), path, path, settings);
  }
}
