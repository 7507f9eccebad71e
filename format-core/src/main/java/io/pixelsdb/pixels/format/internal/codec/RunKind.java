package io.pixelsdb.pixels.format.internal.codec;

/** The first two bits of an integer run, and the limits of runs. */
final class RunKind {
  static final int SHORT_REPEAT = 0;
  static final int DIRECT = 1;
  static final int PATCHED_BASE = 2;
  static final int DELTA = 3;

  static final int MIN_REPEAT = 3;
  static final int MAX_LENGTH = 512;

  private RunKind() {}
}
