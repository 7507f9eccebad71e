package io.pixelsdb.pixels.format.split;

import io.pixelsdb.pixels.format.io.InputFile;
import java.io.IOException;
import java.util.List;

/** A file to plan for. */
public interface DataFile {
  long length();

  /** A value that is equal for one user's listings of a file that seems unchanged. */
  Object version();

  InputFile open() throws IOException;

  /** The hosts that store the byte at this position; empty if that does not matter. */
  List<String> hostsAt(long position) throws IOException;
}
