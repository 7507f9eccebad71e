package io.pixelsdb.pixels.format.io;

import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;

/** A file that is being written. It ends with {@link #commit} or {@link #discard}. */
public interface OutputFile {
  /** The file's name in errors. */
  String name();

  OutputStream stream();

  /** Closes the stream and makes the file appear under its name. */
  void commit() throws IOException;

  /** Closes the stream and removes what was written. It may follow a failed commit. */
  void discard() throws IOException;

  /** A name to write under until the commit, which readers of the directory pass over. */
  static String temporaryName() {
    return ".pixels-" + UUID.randomUUID() + ".tmp";
  }
}
