package io.pixelsdb.pixels.format.internal.hadoop;

import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Writes to one path and, if that is not the file's own, renames on commit. */
public final class HadoopOutputFile implements OutputFile {
  private static final int BUFFER_BYTES = 8 << 10;

  private final FileSystem fileSystem;
  private final Path writtenPath;
  private final Path path;
  private final OutputStream stream;

  public HadoopOutputFile(
      FileSystem fileSystem, Path writtenPath, Path path, SettingSource settings)
      throws IOException {
    this.fileSystem = fileSystem;
    this.writtenPath = writtenPath;
    this.path = path;
    short replication =
        Settings.BLOCK_REPLICATION
            .find(settings)
            .map(Long::shortValue)
            .orElseGet(() -> fileSystem.getDefaultReplication(path));
    long blockBytes =
        Settings.BLOCK_BYTES.find(settings).orElseGet(() -> fileSystem.getDefaultBlockSize(path));
    this.stream =
        fileSystem.create(
            writtenPath, /* overwrite= */ true, BUFFER_BYTES, replication, blockBytes);
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public OutputStream stream() {
    return stream;
  }

  @Override
  public void commit() throws IOException {
    stream.close();
    // Some file systems rename over an existing file.
    if (!writtenPath.equals(path)
        && (fileSystem.exists(path) || !fileSystem.rename(writtenPath, path))) {
      throw new IOException(
          "Cannot move the finished file to " + path + "; does it exist already?");
    }
  }

  @Override
  public void discard() throws IOException {
    try {
      stream.close();
    } finally {
      fileSystem.delete(writtenPath, false);
    }
  }
}
