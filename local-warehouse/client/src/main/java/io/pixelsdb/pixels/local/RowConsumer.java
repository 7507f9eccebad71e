package io.pixelsdb.pixels.local;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives a result as it arrives. Every engine gives a value the same text:
 *
 * <ul>
 *   <li>NULL is null, and a CHAR is padded to its length.
 *   <li>A decimal is in plain notation at its column's scale; floats are as Java prints them.
 *   <li>A date is ISO 8601, and a timestamp is {@code yyyy-MM-dd HH:mm:ss[.fraction]} in the
 *       session's zone, without trailing zeros. The calendar is proleptic Gregorian.
 *   <li>Binary is lower-case hexadecimal.
 *   <li>Nested values look like JSON: {@code [1,null]}, {@code {"field":"a"}}, {@code {1:"a"}}.
 * </ul>
 */
@FunctionalInterface
public interface RowConsumer {
  /** Called once before any row, unless the statement has no result. */
  default void columns(List<String> names) {}

  void row(List<@Nullable String> values);
}
