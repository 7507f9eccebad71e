package io.pixelsdb.pixels.format.write;

/** Counts roughly the bytes that a writer took since it last measured its buffers. */
final class Meter {
  long bytes;
}
