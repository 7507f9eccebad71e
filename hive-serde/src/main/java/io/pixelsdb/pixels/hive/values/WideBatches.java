package io.pixelsdb.pixels.hive.values;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the batch of a very wide scan small. One of Hive's takes 190 MB for 10,000 columns, and a
 * task holds two more that it does not use.
 */
public final class WideBatches {
  private static final int MIN_COLUMNS = 4096;
  private static final int ROWS = 128;

  private WideBatches() {}

  /** If there are very many of these columns, gives them shorter vectors. */
  public static VectorizedRowBatch shorten(VectorizedRowBatch batch, List<Integer> columns) {
    if (columns.size() >= MIN_COLUMNS) {
      columns.forEach(column -> batch.cols[column] = shorter(batch.cols[column]));
    }
    return batch;
  }

  private static @Nullable ColumnVector shorter(@Nullable ColumnVector vector) {
    if (vector instanceof BytesColumnVector) {
      return new BytesColumnVector(ROWS);
    } else if (vector instanceof DoubleColumnVector) {
      return new DoubleColumnVector(ROWS);
    }
    // Its subclasses, for dates and decimals, are not in every release.
    return vector != null && vector.getClass() == LongColumnVector.class
        ? new LongColumnVector(ROWS)
        : vector;
  }

  /** Resets a data column. Hive's own method would give text a buffer, which no scan writes to. */
  public static void reset(ColumnVector vector) {
    if (!(vector instanceof BytesColumnVector)) {
      vector.reset();
      return;
    } else if (!vector.noNulls) {
      Arrays.fill(vector.isNull, false);
    }
    vector.noNulls = true;
    vector.isRepeating = false;
  }
}
