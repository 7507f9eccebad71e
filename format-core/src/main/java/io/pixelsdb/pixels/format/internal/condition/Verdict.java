package io.pixelsdb.pixels.format.internal.condition;

/** What statistics prove about a filter and some rows. {@link #SOME} is always a safe answer. */
public enum Verdict {
  NONE,
  SOME,
  ALL
}
