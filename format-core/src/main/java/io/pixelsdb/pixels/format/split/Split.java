package io.pixelsdb.pixels.format.split;

import com.google.auto.value.AutoValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * The work of one task.
 *
 * @param <F> the caller's class of file
 */
@AutoValue
public abstract class Split<F extends DataFile> {
  Split() {}

  /** Makes a split of these pieces, joining those that follow each other in a file. */
  static <F extends DataFile> Split<F> of(List<FileSlice<F>> pieces) {
    List<FileSlice<F>> slices = new ArrayList<>();
    for (FileSlice<F> piece : pieces) {
      FileSlice<F> last = slices.isEmpty() ? null : slices.get(slices.size() - 1);
      if (last != null && last.file().equals(piece.file()) && last.end() == piece.start()) {
        OptionalLong rows =
            last.rowCount().isPresent()
                ? OptionalLong.of(last.rowCount().getAsLong() + piece.rowCount().orElse(0))
                : OptionalLong.empty();
        slices.set(
            slices.size() - 1,
            FileSlice.of(
                piece.file(),
                last.start(),
                piece.end(),
                last.scanBytes() + piece.scanBytes(),
                rows,
                commonHosts(Arrays.asList(last, piece))));
      } else {
        slices.add(piece);
      }
    }
    return new AutoValue_Split<>(Collections.unmodifiableList(slices));
  }

  public abstract List<FileSlice<F>> slices();

  /** The hosts that store all of it. */
  public final List<String> hosts() {
    return commonHosts(slices());
  }

  /** The bytes that the scan is expected to read from it. */
  public final long scanBytes() {
    return slices().stream().mapToLong(FileSlice::scanBytes).sum();
  }

  private static <F extends DataFile> List<String> commonHosts(List<FileSlice<F>> slices) {
    List<String> hosts = new ArrayList<>(slices.get(0).hosts());
    slices.forEach(slice -> hosts.retainAll(slice.hosts()));
    return hosts;
  }
}
