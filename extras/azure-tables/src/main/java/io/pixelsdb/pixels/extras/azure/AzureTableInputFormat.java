package io.pixelsdb.pixels.extras.azure;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads the table that a job's {@link AzureSettings} name. A record's key is {@link
 * AzureEntity#key}. It needs no Hive.
 */
public final class AzureTableInputFormat extends InputFormat<Text, AzureEntity> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    TableOptions options = new TableOptions(conf::get);
    String[] columns = conf.getTrimmedStrings(AzureSettings.COLUMNS);
    TableService service = new TableService(options, StorageKeys.find(conf, options.address, null));
    List<InputSplit> splits = new ArrayList<>();
    for (List<KeyRange> ranges :
        new RangePlanner(service, options.maxSplits).divide(KeyRanges.ALL)) {
      Split split = new Split();
      split.slice =
          new Slice(options, ranges, "", columns.length == 0 ? null : Arrays.asList(columns));
      splits.add(split);
    }
    return splits;
  }

  @Override
  public RecordReader<Text, AzureEntity> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new Reader();
  }

  /** Public for Hadoop to create. */
  public static final class Split extends InputSplit implements Writable {
    private @Nullable Slice slice;

    @Override
    public long getLength() {
      return Slice.NOMINAL_BYTES;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      requireNonNull(slice).write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      slice = Slice.read(in);
    }
  }

  private static final class Reader extends RecordReader<Text, AzureEntity> {
    private final AzureEntity entity = new AzureEntity();
    private @Nullable SliceReader entities;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
      Slice slice = requireNonNull(((Split) split).slice);
      String key = StorageKeys.find(task.getConfiguration(), slice.options.address, null);
      entities = new SliceReader(slice, key, task::progress);
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      return requireNonNull(entities).next(entity);
    }

    @Override
    public Text getCurrentKey() {
      return new Text(entity.key());
    }

    @Override
    public AzureEntity getCurrentValue() {
      return entity;
    }

    @Override
    public float getProgress() {
      return entities == null ? 0 : entities.progress();
    }

    @Override
    public void close() {}
  }
}
