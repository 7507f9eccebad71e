package io.pixelsdb.pixels.format.internal.hadoop;

import io.pixelsdb.pixels.format.internal.io.LocalInputFile;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file of Hadoop's local file system. */
public final class HadoopInputFile implements InputFile {

  private final Path path;
  private final long length;

  private final FSDataInputStream stream;

  public static InputFile open(FileSystem fileSystem, Path path, long length) throws IOException {
    return FileSystems.isRemote(fileSystem.getUri())
        ? new RemoteInputFile(fileSystem, path, length)
        : new HadoopInputFile(fileSystem, path, length);
  }

  private HadoopInputFile(FileSystem fileSystem, Path path, long length) throws IOException {
    this.path = path;
    this.length = length;

    this.stream = fileSystem.open(path);
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public void read(long position, byte[] target, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int part = Math.min(length - done, LocalInputFile.MAX_REQUEST_BYTES);
      stream.readFully(position + done, target, offset + done, part);
      done += part;
    }
  }

  @Override
  public int mergeGapBytes() {
    return LocalInputFile.MERGE_GAP_BYTES;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
