package io.pixelsdb.pixels.benchmarks.lake;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.VectoredReadUtils;
import org.apache.hadoop.fs.impl.CombinedFileRange;
import org.apache.hadoop.fs.impl.OpenFileParameters;

/**
 * The local disk, with 20 ms added to each request that S3A would send: for a file's status, for
 * each thousand entries of a listing, for opening a file of unknown length, and for each range that
 * does not continue the last. Vectored reads are merged as S3A merges them, and all run at once.
 */
public final class SlowFileSystem extends RawLocalFileSystem {
  public static final String SCHEME = "slow";
  public static final AtomicLong REQUESTS = new AtomicLong();
  public static final AtomicLong VECTORED_READS = new AtomicLong();
  public static final AtomicLong BYTES = new AtomicLong();

  private static final int LATENCY_MILLIS = 20;
  private static final int MIN_SEEK_BYTES = 128 << 10;
  private static final int MAX_MERGED_BYTES = 2 << 20;
  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());

  private static void request() throws InterruptedIOException {
    REQUESTS.incrementAndGet();
    try {
      Thread.sleep(LATENCY_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  private FileStatus status(File file) throws FileNotFoundException {
    if (!file.exists()) {
      throw new FileNotFoundException(file.toString());
    }
    return new FileStatus(
        file.length(),
        file.isDirectory(),
        1,
        32 << 20,
        file.lastModified(),
        new Path(SCHEME, null, file.toString()));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    request();
    return status(pathToFile(path));
  }

  @Override
  public boolean exists(Path path) throws IOException {
    request();
    return pathToFile(path).exists();
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    request();
    File[] children = pathToFile(path).listFiles();
    List<FileStatus> entries = new ArrayList<>();
    for (File file : children == null ? new File[] {pathToFile(path)} : children) {
      entries.add(status(file));
      if (entries.size() % 1000 == 0) {
        request();
      }
    }
    return entries.toArray(FileStatus[]::new);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    request();
    return new FSDataInputStream(new Input(pathToFile(path)));
  }

  @Override
  protected CompletableFuture<FSDataInputStream> openFileWithOptions(
      Path path, OpenFileParameters parameters) throws IOException {
    if (parameters.getStatus() == null
        && parameters.getOptions().get("fs.option.openfile.length") == null) {
      request();
    }
    return CompletableFuture.completedFuture(new FSDataInputStream(new Input(pathToFile(path))));
  }

  private static final class Input extends FSInputStream implements StreamCapabilities {
    private final FileChannel channel;
    private long position;

    /** Where the answer to the last request has got to. */
    private long streamed = -1;

    Input(File file) throws IOException {
      this.channel = FileChannel.open(file.toPath());
    }

    @Override
    public boolean hasCapability(String capability) {
      return capability.equals(VECTOREDIO);
    }

    @Override
    public synchronized int read(byte[] target, int offset, int length) throws IOException {
      // S3A reads over a short way forward.
      if (streamed < 0 || position < streamed || position - streamed > 64 << 10) {
        request();
      }
      int count = channel.read(ByteBuffer.wrap(target, offset, length), position);
      position += Math.max(0, count);
      streamed = position;
      BYTES.addAndGet(Math.max(0, count));
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate)
        throws IOException {
      VECTORED_READS.incrementAndGet();
      List<? extends FileRange> sorted =
          VectoredReadUtils.validateAndSortRanges(ranges, Optional.empty());
      sorted.forEach(range -> range.setData(new CompletableFuture<>()));
      for (CombinedFileRange merged :
          VectoredReadUtils.mergeSortedRanges(sorted, 1, MIN_SEEK_BYTES, MAX_MERGED_BYTES)) {
        POOL.execute(() -> fetch(merged, allocate));
      }
    }

    @Override
    public void readVectored(
        List<? extends FileRange> ranges,
        IntFunction<ByteBuffer> allocate,
        Consumer<ByteBuffer> release)
        throws IOException {
      readVectored(ranges, allocate);
    }

    private void fetch(CombinedFileRange merged, IntFunction<ByteBuffer> allocate) {
      try {
        request();
        BYTES.addAndGet(merged.getLength());
        for (FileRange range : merged.getUnderlying()) {
          ByteBuffer buffer = allocate.apply(range.getLength());
          buffer.limit(range.getLength());
          while (buffer.hasRemaining()) {
            if (channel.read(buffer, range.getOffset() + buffer.position()) < 0) {
              throw new EOFException();
            }
          }
          range.getData().complete(buffer.flip());
        }
      } catch (IOException e) {
        merged.getUnderlying().forEach(range -> range.getData().completeExceptionally(e));
      }
    }

    @Override
    public synchronized void seek(long target) {
      position = target;
    }

    @Override
    public synchronized long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
