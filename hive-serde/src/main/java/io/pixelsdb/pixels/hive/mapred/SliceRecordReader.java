package io.pixelsdb.pixels.hive.mapred;

import io.pixelsdb.pixels.format.read.ScanMetrics.Metric;
import io.pixelsdb.pixels.hive.job.SliceReader;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** What the readers of rows and of batches have in common. */
abstract class SliceRecordReader<V> implements RecordReader<NullWritable, V> {
  private final SliceReader slice;
  private final FileSplit split;

  /** Null for a reader that has none, or has reported. Hive may close a reader twice. */
  private @Nullable Reporter reporter;

  SliceRecordReader(SliceReader slice, FileSplit split, @Nullable Reporter reporter) {
    this.reporter = reporter;
    this.slice = slice;
    this.split = split;
  }

  @Override
  public final NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public final long getPos() {
    return split.getStart() + (long) (getProgress() * (double) split.getLength());
  }

  @Override
  public final float getProgress() {
    return slice.progress();
  }

  @Override
  public final void close() throws IOException {
    slice.close();
    if (reporter != null) {
      for (Metric metric : Metric.values()) {
        reporter.incrCounter("Pixels", metric.name(), slice.metrics().get(metric));
      }
      reporter = null;
    }
  }
}
