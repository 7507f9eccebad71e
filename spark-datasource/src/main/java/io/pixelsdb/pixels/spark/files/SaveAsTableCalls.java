package io.pixelsdb.pixels.spark.files;

import java.lang.StackWalker.StackFrame;
import java.util.List;

/**
 * Notices that {@code saveAsTable} wants this format. It makes the format's provider first of all,
 * and next has the table's name parsed.
 */
public final class SaveAsTableCalls {
  /** From the provider's constructor to {@code saveAsTable} there are only Spark's look-ups. */
  private static final int MAX_CALL_DEPTH = 8;

  private static final ThreadLocal<Boolean> NOTICED = ThreadLocal.withInitial(() -> false);

  private SaveAsTableCalls() {}

  /** For the provider's constructor. Returns whether {@code saveAsTable} is its caller. */
  public static boolean notice() {
    List<StackFrame> callers =
        StackWalker.getInstance().walk(frames -> frames.limit(MAX_CALL_DEPTH).toList());
    // A service loader makes every provider, whichever format is wanted.
    NOTICED.set(
        callers.stream().noneMatch(frame -> frame.getClassName().contains("ServiceLoader"))
            && callers.stream().anyMatch(frame -> frame.getMethodName().startsWith("saveAsTable")));
    return NOTICED.get();
  }

  /** Whether a call was noticed on this thread since the last time of asking. */
  public static boolean take() {
    boolean noticed = NOTICED.get();
    NOTICED.remove();
    return noticed;
  }
}
