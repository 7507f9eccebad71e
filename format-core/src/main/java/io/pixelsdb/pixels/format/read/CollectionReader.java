package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.decode.Chunk;
import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.internal.metadata.PixelRows;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads arrays or maps. Their own chunk has only lengths, so it adds up those of a whole pixel to
 * find where a row's elements lie in the children's chunks.
 */
final class CollectionReader implements VectorReader {
  private final ColumnReader lengths;
  private final List<VectorReader> children;
  private final RowWindow pixelWindow = new RowWindow(new BitSet());
  private final RowWindow elements = new RowWindow(new BitSet());

  // The current pixel.
  private @Nullable Chunk chunk;
  private @Nullable PixelRows elementRows;
  private @Nullable Vector nulls;
  private int firstRow;
  private int endRow;

  /** Where the elements of each of its rows begin in the children's chunks, and then their end. */
  private int[] starts = {};

  CollectionReader(ColumnReader lengths, List<VectorReader> children) {
    this.lengths = lengths;
    this.children = children;
  }

  @Override
  public void read(RowWindow rows, Vector vector) throws IOException {
    NestedVector out = (NestedVector) vector;
    int[] offsets = out.offsets();
    if (lengths.binding.isMissing()) {
      lengths.read(rows, out);
      Arrays.fill(offsets, 0);
      return;
    }
    out.clearNulls();
    elements.clear();
    for (int done = 0; done < rows.size(); ) {
      int row = rows.row(done);
      Vector pixelNulls = moveTo(row);
      int from = row - firstRow;
      int count = rows.adjacentFrom(done, endRow - row);
      int shift = elements.size() - starts[from];
      for (int i = 1; i <= count; i++) {
        offsets[done + i] = starts[from + i] + shift;
      }
      if (pixelNulls.mayHaveNulls()) {
        System.arraycopy(pixelNulls.nulls(), from, out.writableNulls(), done, count);
      }
      elements.append(starts[from], starts[from + count]);
      done += count;
    }
    out.reserve(elements.size());
    for (int i = 0; elements.size() > 0 && i < children.size(); i++) {
      children.get(i).read(elements, out.child(i));
    }
  }

  /** Makes the row's pixel the current one, and returns a vector with the pixel's nulls. */
  private Vector moveTo(int row) throws IOException {
    Chunk current = requireNonNull(lengths.chunk());
    if (current == chunk && row >= firstRow && row < endRow) {
      return requireNonNull(nulls);
    }
    if (current != chunk) {
      chunk = current;
      elementRows = current.metadata().elementRows();
    }
    PixelRows rows = current.metadata().rows();
    int pixel = rows.pixelOf(row);
    firstRow = rows.firstRowOf(pixel);
    endRow = rows.firstRowOf(pixel + 1);
    pixelWindow.clear();
    pixelWindow.append(firstRow, endRow);
    LongVector decoded = lengths.readIntegers(pixelWindow);
    PixelRows expected = requireNonNull(elementRows);
    if (addUp(decoded, expected.firstRowOf(pixel)) != expected.firstRowOf(pixel + 1)) {
      throw current.metadata().damage("its lengths do not add up to its number of elements", null);
    }
    nulls = decoded;
    return decoded;
  }

  /** Fills {@link #starts}, and returns their end, or -1 if a length is out of range. */
  private long addUp(LongVector decoded, int firstElement) {
    int count = endRow - firstRow;
    if (starts.length <= count) {
      starts = new int[count + 1];
    }
    long[] values = decoded.values();
    boolean[] isNull = decoded.nulls();
    long end = firstElement;
    long lengthBits = 0;
    starts[0] = firstElement;
    for (int i = 0; i < count; i++) {
      long length = isNull[i] ? 0 : values[i];
      lengthBits |= length;
      end += length;
      starts[i + 1] = (int) end;
    }
    return lengthBits >>> 31 == 0 ? end : -1;
  }
}
