package io.pixelsdb.pixels.format.internal.io;

import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;

/** A view of a file, which is like that file in all that it does not override. */
public abstract class ForwardingFile implements InputFile {
  protected final InputFile file;

  protected ForwardingFile(InputFile file) {
    this.file = file;
  }

  @Override
  public final String name() {
    return file.name();
  }

  @Override
  public final long length() {
    return file.length();
  }

  @Override
  public boolean isRemote() {
    return file.isRemote();
  }

  @Override
  public int mergeGapBytes() {
    return file.mergeGapBytes();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
