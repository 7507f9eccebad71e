package io.pixelsdb.pixels.format.internal.wire;

/** Constants and limits that the reader and the writer share. */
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

  /** The limit for the tail, and for each row group footer. */
  public static final int MAX_FOOTER_BYTES = 256 << 20;

  public static final int MAX_ROWS = Integer.MAX_VALUE;

  /** The most rows in a row group of version 2, whose length says nothing about them. */
  public static final int MAX_GROUP_ROWS = 1 << 25;

  /** One row may have this many elements in an array or map, those of enclosing ones added up. */
  public static final int MAX_ROW_ELEMENTS = 1 << 24;

  /** A row group ends soon after an array or map has this many elements in it. */
  public static final int FULL_CHUNK_ELEMENTS = 1 << 23;

  /**
   * No chunk has more elements. It leaves room for the largest row in a chunk that is about full.
   */
  public static final int MAX_CHUNK_ELEMENTS = 1 << 25;

  private Layout() {}
}
