package io.pixelsdb.pixels.format.split;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.OptionalLong;

/**
 * A byte range of a file, for {@link io.pixelsdb.pixels.format.read.Scan#inRange}.
 *
 * @param <F> the caller's class of file
 */
@AutoValue
public abstract class FileSlice<F extends DataFile> {
  FileSlice() {}

  static <F extends DataFile> FileSlice<F> of(
      F file, long start, long end, long scanBytes, OptionalLong rowCount, List<String> hosts) {
    return new AutoValue_FileSlice<>(file, start, end - start, scanBytes, rowCount, hosts);
  }

  public abstract F file();

  public abstract long start();

  public abstract long length();

  /** The bytes that the scan is expected to read from it. */
  public abstract long scanBytes();

  /** The rows that statistics do not rule out, or an estimate of them, if planning learned any. */
  public abstract OptionalLong rowCount();

  /** The hosts that store all of it. */
  public abstract List<String> hosts();

  long end() {
    return start() + length();
  }
}
