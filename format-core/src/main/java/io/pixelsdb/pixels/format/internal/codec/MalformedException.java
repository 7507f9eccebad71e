package io.pixelsdb.pixels.format.internal.codec;

/** Bytes break the format. Code that knows the file and the place catches this and adds them. */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MalformedException(String problem) {
    super(problem);
  }

  public String problem() {
    return String.valueOf(getMessage());
  }

  public static void check(boolean condition, String problem) {
    if (!condition) {
      throw new MalformedException(problem);
    }
  }
}
