package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.io.InputFile;
import java.io.EOFException;
import java.io.IOException;

/**
 * Fetches the end of a file with one request, which often covers every footer or the whole file.
 */
final class TailCachingFile implements InputFile {
  private static final int TAIL_GUESS_BYTES = 64 << 10;

  private final InputFile file;
  private final byte[] tail;
  private final long tailStart;

  TailCachingFile(InputFile file) throws IOException {
    this.file = file;
    this.tail = new byte[(int) Math.min(file.length(), TAIL_GUESS_BYTES)];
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

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public int mergeGapBytes() {
    return file.mergeGapBytes();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
