package io.pixelsdb.pixels.hive.mapreduce;

import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.split.FileSlice;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.hive.job.JobInput;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Reads the rows of Pixels files. Small files share a split. */
public final class PixelsInputFormat extends FileInputFormat<NullWritable, PixelsRow> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    List<FileStatus> files = JobInput.listGlobs(getInputPaths(job), conf, job.getCredentials());
    List<InputSplit> splits = new ArrayList<>();
    for (Split<HadoopDataFile> split :
        JobInput.plan(files, Scan.ALL, conf.getInt(MRJobConfig.NUM_MAPS, 1), conf)) {
      splits.add(
          new CombineFileSplit(
              split.slices().stream()
                  .map(slice -> slice.file().status().getPath())
                  .toArray(Path[]::new),
              split.slices().stream().mapToLong(FileSlice::start).toArray(),
              split.slices().stream().mapToLong(FileSlice::length).toArray(),
              split.hosts().toArray(new String[0])));
    }
    return splits;
  }

  @Override
  public RecordReader<NullWritable, PixelsRow> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new SplitRecordReader(split, task.getConfiguration());
  }
}
