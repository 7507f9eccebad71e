package io.pixelsdb.pixels.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.api.child.Examples;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.mapreduce.PixelsInputFormat;
import io.pixelsdb.pixels.hive.mapreduce.PixelsOutputFormat;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs of the {@code mapreduce} API. */
public final class MapreduceContract extends JobContract {
  @Test
  void hiveIsNotOnTheClassPath() {
    assertThat(ClassLoader.getSystemResource("org/apache/hadoop/hive/conf/HiveConf.class"))
        .isNull();
  }

  @Test
  void theManualsExampleRuns(@TempDir java.nio.file.Path folder) throws Exception {
    try (PixelsWriter customers =
        PixelsWriter.create(
            folder.resolve("data/customers/a"), Schema.parse("id bigint, name string, age int"))) {
      customers.writeRow(1, "one", 30);
      customers.commit();
    }

    Examples.run(
        folder,
        """
        import io.pixelsdb.pixels.hive.job.*;
        import io.pixelsdb.pixels.hive.mapreduce.*;
        import org.apache.hadoop.conf.*;
        import org.apache.hadoop.fs.*;
        import org.apache.hadoop.io.*;
        import org.apache.hadoop.mapreduce.*;
        public class Example {
          public static void run(Configuration conf) throws Exception {
            %s
            job.setMapperClass(Names.class);
            job.setNumReduceTasks(0);
            job.waitForCompletion(false);
          }
          public static class Names extends Mapper<NullWritable, PixelsRow, NullWritable, PixelsRow> {
            protected void map(NullWritable key, PixelsRow row, Context context)
                throws java.io.IOException, InterruptedException { %s }
          }
        }\
        """
            .formatted(
                (Object[]) Examples.of("mapreduce.md", folder).get(0).split("// In the mapper:")),
        conf);

    try (PixelsReader names = PixelsReader.open(folder.resolve("data/names/part-m-00000.pxl"))) {
      assertThat(names.rows(Scan.ALL)).containsExactly(List.of(1L, "one"));
    }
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
