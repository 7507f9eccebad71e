package io.pixelsdb.pixels.cli.sql;

import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Runs statements from a file, a pipe or an argument, each as soon as it is complete. */
final class Script {
  /** What follows a step that fails. */
  enum OnError {
    STOP,
    CONTINUE
  }

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private Script() {}

  /** Says whether every step succeeded. */
  static boolean run(BufferedReader source, Shell shell, OnError onError) throws IOException {
    ScriptSplitter splitter = new ScriptSplitter();
    boolean succeeded = true;
    String line = readLine(source);
    if (line != null && line.startsWith(BYTE_ORDER_MARK)) {
      line = line.substring(1);
    }
    for (; ; line = readLine(source)) {
      for (Step step : line == null ? splitter.finish() : splitter.addLines(line)) {
        succeeded &= shell.run(step);
        if (!succeeded && onError == OnError.STOP) {
          return false;
        }
      }
      if (line == null) {
        return succeeded;
      }
    }
  }

  /** Unlike {@link BufferedReader#readLine}, it keeps carriage returns, which may be in quotes. */
  static @Nullable String readLine(BufferedReader source) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = source.read(); next != '\n'; next = source.read()) {
      if (next < 0) {
        return line.isEmpty() ? null : line.toString();
      }
      line.append((char) next);
    }
    return line.toString();
  }
}
