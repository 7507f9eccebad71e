package io.pixelsdb.pixels.benchmarks.spark;

import io.pixelsdb.pixels.benchmarks.measure.LiveHeap;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;

/** Measures the heap that a task holds while it scans. */
final class TaskHeap {
  private static final int SAMPLES = 24;

  private TaskHeap() {}

  /** Reads a table in one task, and returns the most that the live heap grows meanwhile. */
  static double peakMegabytes(Dataset<Row> table, long rowCount) {
    return table
        .queryExecution()
        .toRdd()
        .toJavaRDD()
        .mapPartitions(rows -> List.of(peak(rows, rowCount)).iterator())
        .reduce((first, second) -> {
          throw new IllegalStateException("The scan has more than one task");
        });
  }

  private static double peak(Iterator<InternalRow> rows, long rowCount) {
    long before = LiveHeap.bytes();
    long peak = before;
    long count = 0;
    while (rows.hasNext()) {
      rows.next();
      if (count++ % (rowCount / SAMPLES + 1) == 0) {
        peak = Math.max(peak, LiveHeap.bytes());
      }
    }
    if (count != rowCount) {
      throw new IllegalStateException("The task read " + count + " rows of " + rowCount);
    }
    return (double) (peak - before) / 1e6;
  }
}
