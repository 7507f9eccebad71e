package io.pixelsdb.pixels.format.error;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The file is cut off, damaged, or not a Pixels file. */
public final class CorruptFileException extends IOException {
  private static final long serialVersionUID = 1L;

  public CorruptFileException(String file, String problem) {
    this(file, problem, null);
  }

  public CorruptFileException(String file, String problem, @Nullable Throwable cause) {
    super(file + " is damaged or not a Pixels file: " + problem, cause);
  }
}
