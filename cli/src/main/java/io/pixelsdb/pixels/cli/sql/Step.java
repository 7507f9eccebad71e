package io.pixelsdb.pixels.cli.sql;

/** One thing that a script asks for. */
sealed interface Step {
  /** SQL for the current engine, without comments or the closing semicolon. */
  record Statement(String sql) implements Step {}

  /** A line for the shell itself, such as {@code !hive}, without its exclamation mark. */
  record Directive(String name) implements Step {}
}
