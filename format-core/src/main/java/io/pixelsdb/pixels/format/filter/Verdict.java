package io.pixelsdb.pixels.format.filter;

/** What statistics prove about a filter and some rows. {@link #SOME} is always a safe answer. */
public enum Verdict {
  NONE,
  SOME,
  ALL
}
