package io.pixelsdb.pixels.hive.mapreduce;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.hive.job.JobScan;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.job.SliceReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** Reads the slices of a split one after another. */
final class SplitRecordReader extends RecordReader<NullWritable, PixelsRow> {
  private final CombineFileSplit split;
  private final Configuration conf;
  private final PixelsRow row = new PixelsRow();
  private @Nullable SliceReader reader;
  private int nextSlice;

  SplitRecordReader(InputSplit split, Configuration conf) {
    this.split =
        split instanceof FileSplit ? combined((FileSplit) split) : (CombineFileSplit) split;
    this.conf = conf;
  }

  private static CombineFileSplit combined(FileSplit split) {
    return new CombineFileSplit(
        new Path[] {split.getPath()},
        new long[] {split.getStart()},
        new long[] {split.getLength()},
        new String[0]);
  }

  @Override
  public void initialize(InputSplit sameSplit, TaskAttemptContext task) {}

  @Override
  public boolean nextKeyValue() throws IOException {
    while (reader == null || !reader.next(row)) {
      close();
      if (nextSlice == split.getNumPaths()) {
        return false;
      }
      reader =
          SliceReader.open(
              HadoopFiles.open(split.getPath(nextSlice), conf),
              JobScan.ALL,
              split.getOffset(nextSlice),
              split.getLength(nextSlice));
      nextSlice++;
    }
    return true;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public PixelsRow getCurrentValue() {
    return row;
  }

  @Override
  public float getProgress() {
    return (nextSlice - (reader == null ? 0 : 1 - reader.progress())) / split.getNumPaths();
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
