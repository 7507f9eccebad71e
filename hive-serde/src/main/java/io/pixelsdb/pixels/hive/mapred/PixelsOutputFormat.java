package io.pixelsdb.pixels.hive.mapred;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import io.pixelsdb.pixels.hive.job.JobOutput;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.plan.OutputNames;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import io.pixelsdb.pixels.hive.values.HiveRow;
import io.pixelsdb.pixels.hive.values.RowSerializer;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.StatsProvidingRecordWriter;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;

/**
 * Writes Hive's rows with the table's columns, and a MapReduce job's with those of the setting
 * {@code pixels.mapred.output.schema}.
 */
public final class PixelsOutputFormat extends FileOutputFormat<NullWritable, PixelsRow>
    implements HiveOutputFormat<NullWritable, PixelsRow>, JobConfigurable {

  /** Hive calls this before it names a task's files. */
  @Override
  public void configure(JobConf job) {
    OutputNames.makeUnique(job);
  }

  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path path,
      Class<? extends Writable> valueClass,
      boolean isCompressed,
      Properties table,
      Progressable progress)
      throws IOException {
    SettingSource tableSettings = table::getProperty;
    SettingSource settings = tableSettings.orElse(job::get);
    Settings.validate(settings);
    HiveColumns columns = HiveColumns.ofTable(tableSettings);
    RowSerializer serializer = new RowSerializer(columns, settings);
    WriteOptions options = WriteOptions.from(settings).withBucketing(bucketing(table));
    String tableName = table.getProperty(HiveColumns.TABLE_NAME);
    PixelsWriter writer =
        PixelsWriter.create(
            HadoopFiles.createForTask(path, job, settings),
            columns.schema(),
            tableName == null ? options : options.forTable(tableName));

    return new StatsProvidingRecordWriter() {
      @Override
      public void write(Writable row) throws IOException {
        writer.write((HiveRow) row, serializer);
      }

      @Override
      public void close(boolean abort) throws IOException {
        if (abort) {
          writer.abort();
        } else {
          writer.commit();
        }
      }

      @Override
      public SerDeStats getStats() {
        SerDeStats statistics = new SerDeStats();
        statistics.setRowCount(writer.rowCount());
        statistics.setRawDataSize(serializer.rawDataBytes());
        return statistics;
      }
    };
  }

  /** Hive marks a sorted table only when it creates one, so an altered table may be either. */
  private static Bucketing bucketing(Properties table) {
    if (Integer.parseInt(table.getProperty("bucket_count", "-1")) <= 0) {
      return Bucketing.NONE;
    } else if (Boolean.parseBoolean(table.getProperty("SORTBUCKETCOLSPREFIX"))) {
      return Bucketing.SORTED;
    }
    return table.containsKey("last_modified_time") ? Bucketing.UNKNOWN : Bucketing.UNSORTED;
  }

  @Override
  public RecordWriter<NullWritable, PixelsRow> getRecordWriter(
      FileSystem ignored, JobConf job, String name, Progressable progress) throws IOException {
    JobOutput output = new JobOutput(getTaskOutputPath(job, name + TableFiles.EXTENSION), job);
    return new RecordWriter<NullWritable, PixelsRow>() {
      @Override
      public void write(NullWritable key, PixelsRow row) throws IOException {
        output.write(row);
      }

      @Override
      public void close(Reporter reporter) throws IOException {
        output.close();
      }
    };
  }

  /** Hive asks too, with no output path and no schema; it checks its own destinations. */
  @Override
  public void checkOutputSpecs(FileSystem ignored, JobConf job) throws IOException {
    if (job.getOutputFormat() instanceof PixelsOutputFormat) {
      JobOutput.checkSettings(job);
      super.checkOutputSpecs(ignored, job);
    }
  }
}
