package io.pixelsdb.pixels.format.internal.metadata;

/** How the values of a chunk are stored. */
public enum Encoding {
  PLAIN,
  RUNS,
  /** A dictionary whose ids and offsets are plain. */
  DICTIONARY,
  /** A dictionary whose ids and offsets are run-length coded. */
  DICTIONARY_RUNS,
  /** Numbers of any type, for each pixel as runs or as a small dictionary. Only in version 2. */
  PACKED
}
