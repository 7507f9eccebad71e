package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file from any position on. Closing it leaves the file open. */
public final class FileStream extends InputStream {
  private final InputFile file;
  private long position;

  public FileStream(InputFile file) {
    this.file = file;
  }

  public long position() {
    return position;
  }

  public void seek(long position) {
    this.position = position;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = (int) Math.min(length, file.length() - position);
    if (count <= 0) {
      return length == 0 ? 0 : -1;
    }
    file.read(position, target, offset, count);
    position += count;
    return count;
  }
}
