package io.pixelsdb.pixels.format.internal.io;

import io.pixelsdb.pixels.format.io.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of a {@code java.nio} file system. */
public final class LocalInputFile implements InputFile {
  /** {@link #mergeGapBytes} for a local disk. */
  public static final int MERGE_GAP_BYTES = 16 << 10;

  /** The JDK reads through a native buffer of the request's size. This much stays in the cache. */
  public static final int MAX_REQUEST_BYTES = 256 << 10;

  private final Path path;
  private final FileChannel channel;
  private final long length;

  private LocalInputFile(Path path) throws IOException {
    this.path = path;
    this.length = Files.size(path);
    this.channel = FileChannel.open(path);
  }

  public static InputFile open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(path + " is a directory, not a Pixels file");
    }
    return new LocalInputFile(path);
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
      ByteBuffer part =
          ByteBuffer.wrap(target, offset + done, Math.min(length - done, MAX_REQUEST_BYTES));
      int count = channel.read(part, position + done);
      if (count < 0) {
        throw new EOFException(name() + " ends before byte " + (position + length));
      }
      done += count;
    }
  }

  @Override
  public int mergeGapBytes() {
    return MERGE_GAP_BYTES;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
