package io.pixelsdb.pixels.api.jobs;

import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.mapred.PixelsInputFormat;
import io.pixelsdb.pixels.hive.mapred.PixelsOutputFormat;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.RunningJob;

/** Jobs of the {@code mapred} API. */
public final class MapredContract extends JobContract {
  @Override
  boolean copy(String input, String output) throws Exception {
    JobConf job = new JobConf(conf);
    job.setInputFormat(PixelsInputFormat.class);
    job.setMapperClass(ById.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(PixelsRow.class);
    job.setReducerClass(WithoutKey.class);
    job.setNumReduceTasks(2);
    job.setOutputFormat(PixelsOutputFormat.class);
    PixelsInputFormat.setInputPaths(job, input);
    PixelsOutputFormat.setOutputPath(job, new Path(output));
    try (JobClient client = new JobClient(job)) {
      RunningJob running = client.submitJob(job);
      running.waitForCompletion();
      return running.isSuccessful();
    }
  }

  static final class ById extends MapReduceBase
      implements Mapper<NullWritable, PixelsRow, LongWritable, PixelsRow> {
    @Override
    public void map(
        NullWritable key,
        PixelsRow row,
        OutputCollector<LongWritable, PixelsRow> output,
        Reporter reporter)
        throws IOException {
      output.collect(new LongWritable((Long) row.get(0) / 10), row);
    }
  }

  static final class WithoutKey extends MapReduceBase
      implements Reducer<LongWritable, PixelsRow, NullWritable, PixelsRow> {
    @Override
    public void reduce(
        LongWritable key,
        Iterator<PixelsRow> rows,
        OutputCollector<NullWritable, PixelsRow> output,
        Reporter reporter)
        throws IOException {
      while (rows.hasNext()) {
        output.collect(NullWritable.get(), rows.next());
      }
    }
  }
}
