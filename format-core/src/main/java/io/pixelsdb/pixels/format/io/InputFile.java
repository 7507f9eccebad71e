package io.pixelsdb.pixels.format.io;

import java.io.Closeable;
import java.io.IOException;

/** An open file that can be read at any position. */
public interface InputFile extends Closeable {
  /** The file's name in errors. */
  String name();

  long length();

  /**
   * Reads exactly {@code length} bytes.
   *
   * @throws EOFException if the file ends before them
   */
  void read(long position, byte[] target, int offset, int length) throws IOException;

  /** The longest gap between two ranges that costs less to read than a second request does. */
  int mergeGapBytes();
}
