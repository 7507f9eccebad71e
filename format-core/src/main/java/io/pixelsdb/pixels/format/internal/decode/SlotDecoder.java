package io.pixelsdb.pixels.format.internal.decode;

import io.pixelsdb.pixels.format.vector.Vector;

/** Decodes the slots of one chunk in bulk. It knows nothing of nulls. */
interface SlotDecoder {
  /** Moves to the first slot of a pixel. */
  void seek(int pixel);

  /** Passes over slots of the current pixel. */
  void skip(int count);

  /** Decodes slots of the current pixel. */
  void read(Vector out, int offset, int count);
}
