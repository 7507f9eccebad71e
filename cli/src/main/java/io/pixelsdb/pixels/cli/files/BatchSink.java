package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.format.vector.Batch;
import java.io.Closeable;
import java.io.IOException;

/** Takes rows, to print them or to write a file. */
@FunctionalInterface
public interface BatchSink extends Closeable {
  void write(Batch batch) throws IOException;

  /** Writes what it has held back. */
  @Override
  default void close() throws IOException {}
}
