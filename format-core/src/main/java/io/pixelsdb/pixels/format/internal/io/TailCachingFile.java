package io.pixelsdb.pixels.format.internal.io;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.EOFException;
import java.io.IOException;

/**
 * Fetches the end of a file with one request, which often covers every footer or the whole file.
 */
public final class TailCachingFile extends ForwardingFile {
  private static final int TAIL_GUESS_BYTES = 64 << 10;

  /** The footers of a wide file take about this part of it. */
  private static final int REMOTE_GUESS_DIVISOR = 64;

  private final byte[] tail;
  private final long tailStart;

  public TailCachingFile(InputFile file) throws IOException {
    super(file);
    long guess =
        file.isRemote()
            ? Math.min(
                2L * file.mergeGapBytes(),
                4L * TAIL_GUESS_BYTES + file.length() / REMOTE_GUESS_DIVISOR)
            : TAIL_GUESS_BYTES;
    this.tail = new byte[(int) Math.min(file.length(), guess)];
    this.tailStart = file.length() - tail.length;
    readUncached(tailStart, tail, 0, tail.length);
  }

  @Override
  public void read(long position, byte[] target, int offset, int length) throws IOException {
    int uncached = (int) Math.max(0, Math.min(length, tailStart - position));
    readUncached(position, target, offset, uncached);
    if (uncached < length) {
      System.arraycopy(
          tail,
          (int) (position + uncached - tailStart),
          target,
          offset + uncached,
          length - uncached);
    }
  }

  private void readUncached(long position, byte[] target, int offset, int length)
      throws IOException {
    try {
      if (length > 0) {
        file.read(position, target, offset, length);
      }
    } catch (EOFException e) {
      throw new CorruptFileException(name(), "it no longer has its " + length() + " bytes", e);
    }
  }
}
