package io.pixelsdb.pixels.format.schema;

import io.pixelsdb.pixels.format.internal.Internal;

/** The most that a file can hold. A write that goes past any of these fails, and leaves no file. */
@Internal
public final class Limits {
  /** Columns, with each field, element, key and value in them. A reader takes any number. */
  public static final int MAX_COLUMNS = 100_000;

  /** The arrays, maps and structs that enclose a value. */
  public static final int MAX_DEPTH = 64;

  /** One text or binary value. */
  public static final int MAX_VALUE_BYTES = 512 << 20;

  /** The elements that one row has in an array or map, those of enclosing ones added up. */
  public static final int MAX_ROW_ELEMENTS = 1 << 24;

  /** The elements in a chunk. It leaves room for the largest row in a chunk that is about full. */
  public static final int MAX_CHUNK_ELEMENTS = 1 << 25;

  /** The rows in a row group of version 2, whose length says nothing about them. */
  public static final int MAX_GROUP_ROWS = 1 << 25;

  /** A row group, both before and after compression. A reader holds it in one array. */
  public static final int MAX_GROUP_BYTES = Integer.MAX_VALUE - 64;

  public static final int MAX_FILE_ROWS = Integer.MAX_VALUE;

  /** The tail, and each row group's footer. Nothing else bounds the number of row groups. */
  public static final int MAX_FOOTER_BYTES = 256 << 20;

  private Limits() {}
}
