package io.pixelsdb.pixels.format.io;

/** A range of a file, and where its bytes are to go. */
public final class Read {
  public final long position;
  public final byte[] target;
  public final int offset;
  public final int length;

  public Read(long position, byte[] target, int offset, int length) {
    this.position = position;
    this.target = target;
    this.offset = offset;
    this.length = length;
  }

  /** A read into a new array. */
  public static Read of(long position, int length) {
    return new Read(position, new byte[length], 0, length);
  }

  public long end() {
    return position + length;
  }

  /** Takes its bytes from a finished read, if that has them all. */
  public boolean fillFrom(Read done) {
    boolean isInside = done.position <= position && end() <= done.end();
    if (isInside) {
      System.arraycopy(
          done.target, done.offset + (int) (position - done.position), target, offset, length);
    }
    return isInside;
  }
}
