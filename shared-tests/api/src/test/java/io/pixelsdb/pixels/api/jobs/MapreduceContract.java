package io.pixelsdb.pixels.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.mapreduce.PixelsInputFormat;
import io.pixelsdb.pixels.hive.mapreduce.PixelsOutputFormat;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;

/** Jobs of the {@code mapreduce} API. */
public final class MapreduceContract extends JobContract {
  @Test
  void hiveIsNotOnTheClassPath() {
    assertThat(ClassLoader.getSystemResource("org/apache/hadoop/hive/conf/HiveConf.class"))
        .isNull();
  }

  @Override
  boolean copy(String input, String output) throws Exception {
    Job job = Job.getInstance(conf);
    job.setInputFormatClass(PixelsInputFormat.class);
    job.setMapperClass(ById.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(PixelsRow.class);
    job.setReducerClass(WithoutKey.class);
    job.setNumReduceTasks(2);
    job.setOutputFormatClass(PixelsOutputFormat.class);
    PixelsInputFormat.setInputPaths(job, input);
    PixelsOutputFormat.setOutputPath(job, new Path(output));
    return job.waitForCompletion(false);
  }

  static final class ById extends Mapper<NullWritable, PixelsRow, LongWritable, PixelsRow> {
    @Override
    protected void map(
        NullWritable key,
        PixelsRow row,
        Mapper<NullWritable, PixelsRow, LongWritable, PixelsRow>.Context context)
        throws IOException, InterruptedException {
      context.write(new LongWritable((Long) row.get(0) / 10), row);
    }
  }

  static final class WithoutKey extends Reducer<LongWritable, PixelsRow, NullWritable, PixelsRow> {
    @Override
    protected void reduce(
        LongWritable key,
        Iterable<PixelsRow> rows,
        Reducer<LongWritable, PixelsRow, NullWritable, PixelsRow>.Context context)
        throws IOException, InterruptedException {
      for (PixelsRow row : rows) {
        context.write(NullWritable.get(), row);
      }
    }
  }
}
