package io.pixelsdb.pixels.hive.mapreduce;

import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.hive.job.JobOutput;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes rows with the columns of the setting {@code pixels.mapred.output.schema}. */
public final class PixelsOutputFormat extends FileOutputFormat<NullWritable, PixelsRow> {
  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    JobOutput.checkSettings(job.getConfiguration());
    super.checkOutputSpecs(job);
  }

  @Override
  public RecordWriter<NullWritable, PixelsRow> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    JobOutput output =
        new JobOutput(getDefaultWorkFile(task, TableFiles.EXTENSION), task.getConfiguration());
    return new RecordWriter<NullWritable, PixelsRow>() {
      @Override
      public void write(NullWritable key, PixelsRow row) throws IOException {
        output.write(row);
      }

      @Override
      public void close(TaskAttemptContext sameTask) throws IOException {
        output.close();
      }
    };
  }
}
