package io.pixelsdb.pixels.format.error;

import java.io.IOException;

/** The file is sound, but its columns do not fit those that were asked for. */
public final class SchemaMismatchException extends IOException {
  private static final long serialVersionUID = 1L;

  public SchemaMismatchException(String file, String problem) {
    super(file + ": " + problem);
  }
}
