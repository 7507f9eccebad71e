package io.pixelsdb.pixels.format.internal.metadata;

/**
 * How the rows of a chunk divide into pixels. Inside an array or map a "row" is an element, and a
 * pixel has those of the table's rows in that pixel, which may be none.
 */
public final class PixelRows {
  private final int[] firstRows;

  /** Takes the first row of each pixel, and then the number of rows. */
  PixelRows(int[] firstRows) {
    this.firstRows = firstRows;
  }

  public int pixelCount() {
    return firstRows.length - 1;
  }

  public int rowCount() {
    return firstRows[pixelCount()];
  }

  /** The first row of a pixel; for {@link #pixelCount}, the number of rows. */
  public int firstRowOf(int pixel) {
    return firstRows[pixel];
  }

  public int rowsIn(int pixel) {
    return firstRows[pixel + 1] - firstRows[pixel];
  }

  public int pixelOf(int row) {
    // Not Arrays.binarySearch, which may stop at any of several empty pixels.
    int low = 0;
    for (int high = pixelCount() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (firstRows[middle] <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
