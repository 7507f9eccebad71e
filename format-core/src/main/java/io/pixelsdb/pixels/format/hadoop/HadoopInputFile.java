package io.pixelsdb.pixels.format.hadoop;

import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.LocalInputFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Reads by positional requests. */
final class HadoopInputFile implements InputFile {
  /** On HDFS and object stores, a request costs about as much as reading this many bytes. */
  private static final int REMOTE_MERGE_GAP_BYTES = 1 << 20;

  private final Path path;
  private final long length;
  private final boolean local;
  private final FSDataInputStream stream;

  HadoopInputFile(FileSystem fileSystem, Path path, long length) throws IOException {
    this.path = path;
    this.length = length;
    this.local =
        fileSystem instanceof RawLocalFileSystem && "file".equals(fileSystem.getUri().getScheme());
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
      int part = local ? Math.min(length - done, LocalInputFile.MAX_REQUEST_BYTES) : length;
      stream.readFully(position + done, target, offset + done, part);
      done += part;
    }
  }

  @Override
  public int mergeGapBytes() {
    return local ? LocalInputFile.MERGE_GAP_BYTES : REMOTE_MERGE_GAP_BYTES;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
