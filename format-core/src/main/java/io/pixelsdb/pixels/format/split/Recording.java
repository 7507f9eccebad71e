package io.pixelsdb.pixels.format.split;

import io.pixelsdb.pixels.format.internal.io.ForwardingFile;
import io.pixelsdb.pixels.format.internal.io.TailCachingFile;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The ranges that were read from a file. They can be read again once it is closed. */
final class Recording implements InputFile {
  /** Roughly what a recording and its key take beside the ranges. */
  private static final int OVERHEAD_BYTES = 1024;

  private final Map<Long, byte[]> ranges = new HashMap<>();
  private final String name;
  private final long length;

  Recording(InputFile file) {
    this.name = file.name();
    this.length = file.length();
  }

  long bytes() {
    return OVERHEAD_BYTES + ranges.values().stream().mapToLong(range -> range.length).sum();
  }

  /** Returns a view of the file that keeps what is read through it. */
  InputFile record(InputFile source) throws IOException {
    // Only the cache below guesses generously at a remote tail, so its spare bytes are not kept.
    return new ForwardingFile(Resources.closeOnFailure(source, () -> new TailCachingFile(source))) {
      @Override
      public boolean isRemote() {
        return false;
      }

      @Override
      public void read(long position, byte[] target, int offset, int count) throws IOException {
        file.read(position, target, offset, count);
        ranges.put(position, Arrays.copyOfRange(target, offset, offset + count));
      }
    };
  }

  /** Fails for any request that was not recorded. */
  @Override
  public void read(long position, byte[] target, int offset, int count) throws IOException {
    byte[] range = ranges.get(position);
    if (range == null || range.length < count) {
      throw new IOException(name + ": the bytes at " + position + " were not recorded");
    }
    System.arraycopy(range, 0, target, offset, count);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public int mergeGapBytes() {
    return 0;
  }

  @Override
  public void close() {}
}
