package io.pixelsdb.pixels.format.internal.hadoop;

import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.fs.CanUnbuffer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file on HDFS or an object store, where each request waits. Any number may run at once. */
final class RemoteInputFile implements InputFile {
  /** A request costs about as much as reading this many bytes. */
  private static final int MERGE_GAP_BYTES = 1 << 20;

  /** Whether Hadoop is 3.3 or later. */
  static final boolean HAS_OPEN_FILE =
      Arrays.stream(FileSystem.class.getMethods())
          .anyMatch(method -> method.getName().equals("openFile"));

  private final FileSystem fileSystem;
  private final Path path;
  private final long length;

  /** HDFS serves requests on one stream side by side. S3A and others take them in turn. */
  private final boolean sharesStream;

  private final List<FSDataInputStream> streams = new ArrayList<>();
  private final Deque<FSDataInputStream> idle = new ArrayDeque<>();
  private long bytesRead;
  private boolean closed;

  RemoteInputFile(FileSystem fileSystem, Path path, long length) throws IOException {
    this.fileSystem = fileSystem;
    this.path = path;
    this.length = length;
    this.sharesStream = "hdfs".equals(fileSystem.getUri().getScheme());
    idle.add(newStream());
  }

  @Override
  public void read(long position, byte[] target, int offset, int length) throws IOException {
    FSDataInputStream stream = takeIdle();
    stream = stream == null ? newStream() : stream;
    stream.readFully(position, target, offset, length);
    if (!sharesStream && stream.getWrappedStream() instanceof CanUnbuffer) {
      // An idle stream would keep its connection, of a pool that all open files share.
      stream.unbuffer();
    }
    creditThisThread(-length);
    synchronized (this) {
      bytesRead += length;
      if (!sharesStream) {
        idle.add(stream);
      }
    }
  }

  private synchronized @Nullable FSDataInputStream takeIdle() {
    return sharesStream ? idle.peek() : idle.poll();
  }

  private FSDataInputStream newStream() throws IOException {
    FSDataInputStream stream =
        HAS_OPEN_FILE ? WithOptions.open(fileSystem, path, length) : fileSystem.open(path);
    synchronized (this) {
      if (!closed) {
        streams.add(stream);
        return stream;
      }
    }
    stream.close();
    throw new IOException(path + " is closed");
  }

  /**
   * Spark counts a task's input by Hadoop's statistics for the task's thread. So the bytes of all
   * threads are moved to the one that closes the file.
   */
  @SuppressWarnings("deprecation")
  private void creditThisThread(long bytes) {
    FileSystem.getStatistics(fileSystem.getUri().getScheme(), fileSystem.getClass())
        .incrementBytesRead(bytes);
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
  public int mergeGapBytes() {
    return MERGE_GAP_BYTES;
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public void close() throws IOException {
    List<FSDataInputStream> open;
    synchronized (this) {
      closed = true;
      creditThisThread(bytesRead);
      bytesRead = 0;
      open = new ArrayList<>(streams);
      streams.clear();
      idle.clear();
    }
    Resources.closeAll(open);
  }

  /** Apart, since Hadoop has these classes only from 3.3 on. */
  private static final class WithOptions {
    /** With the length a store need not ask for it, and with the policy it sends only the range. */
    static FSDataInputStream open(FileSystem fileSystem, Path path, long length)
        throws IOException {
      return Parallel.await(
          fileSystem
              .openFile(path)
              .opt("fs.option.openfile.length", Long.toString(length))
              .opt("fs.option.openfile.read.policy", "random")
              .opt("fs.s3a.experimental.input.fadvise", "random")
              .opt("fs.s3a.readahead.range", "0")
              .build());
    }
  }
}
