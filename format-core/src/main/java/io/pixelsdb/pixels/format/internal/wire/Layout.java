package io.pixelsdb.pixels.format.internal.wire;

/** Constants and limits that the reader and the writer share. */
public final class Layout {
  public static final String MAGIC = "PIXELS";
  public static final int VERSION = 1;

  /** Says that a file's statistics are true and that all of it is under checksums. */
  public static final String WRITER_MARK = "pixels-hive-spark";

  /** The size of the tail's last field, its checksum: a tag of 2 bytes and a value of 4. */
  public static final int TAIL_CHECKSUM_BYTES = 6;

  public static final int ENCODING_NONE = 0;
  public static final int ENCODING_RUNLENGTH = 1;
  public static final int ENCODING_DICTIONARY = 2;

  /** The limit for the tail, and for each row group footer. */
  public static final int MAX_FOOTER_BYTES = 256 << 20;

  public static final int MAX_ROWS = Integer.MAX_VALUE;

  private Layout() {}
}
