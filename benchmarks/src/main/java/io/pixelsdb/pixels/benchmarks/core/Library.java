package io.pixelsdb.pixels.benchmarks.core;

import java.io.IOException;
import java.nio.file.Path;

/** A format's own library, used in its fastest way. */
interface Library {
  void write(MemoryTable table, Path file) throws IOException;

  /** Decodes every value, and returns the sum that {@link Checksums} defines. */
  long decode(Path file) throws IOException;
}
