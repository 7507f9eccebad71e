package io.pixelsdb.pixels.format.internal.wire;

/** Constants that the reader and the writer share. */
public final class Layout {
  public static final String MAGIC = "PIXELS";
  public static final int VERSION_1 = 1;

  /** Our version 2, under a number that upstream's own next versions will not take. */
  public static final int VERSION_2 = 1002;

  /** Says that a file's statistics are true and that all of it is under checksums. */
  public static final String WRITER_MARK = "pixels-hive-spark";

  /** The size of the tail's last field, its checksum: a tag of 2 bytes and a value of 4. */
  public static final int TAIL_CHECKSUM_BYTES = 6;

  public static final int ENCODING_NONE = 0;
  public static final int ENCODING_RUNLENGTH = 1;
  public static final int ENCODING_DICTIONARY = 2;
  public static final int ENCODING_PACKED = 1001;

  private Layout() {}
}
