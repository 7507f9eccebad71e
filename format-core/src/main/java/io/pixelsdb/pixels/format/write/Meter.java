package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.schema.Limits;

/** What the columns of a file have taken since their buffers were last measured. */
final class Meter {
  /** Roughly their bytes. */
  long bytes;

  /** The most that {@link #bytes} may come to before the row group outgrows the format. */
  long room = Limits.MAX_GROUP_BYTES;

  /** Changes after each row, or each small slice of a batch. */
  long rowMark;
}
