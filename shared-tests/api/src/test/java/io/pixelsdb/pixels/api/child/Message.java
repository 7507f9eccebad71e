package io.pixelsdb.pixels.api.child;

import java.io.Serializable;
import java.util.List;

/** What a child JVM and its parent tell each other. */
sealed interface Message extends Serializable {
  /** The end of a test; {@code failure} is a stack trace, or null. */
  record Result(String test, String failure, long millis) implements Message {}

  record HiveStatement(String sql) implements Message {}

  /** Each row is its values, joined by "|"; {@code failure} is Hive's message, or null. */
  record HiveAnswer(List<String> rows, String failure) implements Message {}

  record Finished() implements Message {}
}
