package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;

/** Fills the vectors of one selected column or field, one row group after another. */
interface VectorReader {
  /** Reads rows whose pixels are loaded. */
  void read(RowWindow rows, Vector out) throws IOException;
}
