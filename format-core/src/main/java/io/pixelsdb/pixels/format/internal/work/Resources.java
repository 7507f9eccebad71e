package io.pixelsdb.pixels.format.internal.work;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Keeps a half-built reader or writer from leaking its file. */
public final class Resources {
  /** A step that may fail. */
  @FunctionalInterface
  public interface Step<T> {
    T run() throws IOException;
  }

  private Resources() {}

  /** Returns what the step does; if it fails, closes the resource first. */
  public static <T> T closeOnFailure(Closeable resource, Step<T> step) throws IOException {
    try {
      return step.run();
    } catch (Throwable failure) {
      // Scala code throws checked exceptions that it does not declare.
      closeAfter(failure, resource);
      throw failure;
    }
  }

  /** Closes each, even if one fails. */
  public static void closeAll(List<? extends Closeable> resources) throws IOException {
    for (int i = 0; i < resources.size(); i++) {
      Closeable next = resources.get(i);
      List<? extends Closeable> rest = resources.subList(i + 1, resources.size());
      try {
        next.close();
      } catch (IOException | RuntimeException e) {
        rest.forEach(other -> closeAfter(e, other));
        throw e;
      }
    }
  }

  /** Closes a resource without letting a second failure hide the first. */
  public static void closeAfter(Throwable failure, Closeable resource) {
    try {
      resource.close();
    } catch (Exception closing) {
      failure.addSuppressed(closing);
    }
  }
}
