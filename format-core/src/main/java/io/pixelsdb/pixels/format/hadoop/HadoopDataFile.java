package io.pixelsdb.pixels.format.hadoop;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.hadoop.HadoopInputFile;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.split.DataFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.jspecify.annotations.Nullable;

/** A listed file, for {@link io.pixelsdb.pixels.format.split.SplitPlanner}. */
public class HadoopDataFile implements DataFile {
  private final FileSystem fileSystem;
  private final FileStatus status;
  private BlockLocation @Nullable [] blocks;

  /** Resolves the file system at once, so that other threads act as the caller's user. */
  public HadoopDataFile(FileStatus status, Configuration conf) throws IOException {
    this(status, FileSystems.of(status.getPath(), conf));
  }

  /** For many files. */
  @Internal
  public HadoopDataFile(FileStatus status, FileSystems fileSystems) throws IOException {
    this(status, fileSystems.of(status.getPath()));
  }

  private HadoopDataFile(FileStatus status, FileSystem fileSystem) {
    this.fileSystem = fileSystem;
    this.status = status;
  }

  public final FileStatus status() {
    return status;
  }

  @Override
  public final long length() {
    return status.getLen();
  }

  @Override
  public final Object version() {
    // Hadoop gives each user a file system object of their own.
    return Arrays.asList(
        System.identityHashCode(fileSystem),
        status.getPath().toString(),
        length(),
        status.getModificationTime());
  }

  @Override
  public final InputFile open() throws IOException {
    return HadoopInputFile.open(fileSystem, status.getPath(), length());
  }

  @Override
  public final List<String> hostsAt(long position) throws IOException {
    if (blocks == null) {
      blocks =
          status instanceof LocatedFileStatus
              ? ((LocatedFileStatus) status).getBlockLocations()
              : fileSystem.getFileBlockLocations(status, 0, length());
    }
    for (int i = 0; blocks != null && i < blocks.length; i++) {
      if (position >= blocks[i].getOffset()
          && position < blocks[i].getOffset() + blocks[i].getLength()) {
        // File systems without locality answer "localhost".
        return Arrays.stream(blocks[i].getHosts())
            .filter(host -> !host.equals("localhost"))
            .collect(toList());
      }
    }
    return Collections.emptyList();
  }
}
