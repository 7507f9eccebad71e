package io.pixelsdb.pixels.local;

/** A statement, an engine or the warehouse failed. The message is a few lines meant for people. */
public final class EngineException extends RuntimeException {
  private static final long serialVersionUID = 1;

  EngineException(String message) {
    super(message);
  }

  EngineException(String message, Throwable cause) {
    super(message, cause);
  }
}
