package io.pixelsdb.pixels.extras.azure;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.hive.plan.TableScans;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.IntPredicate;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** The input format of {@link AzureTableStorageHandler}, and its output format, which refuses. */
public final class AzureTableHiveFormat
    implements InputFormat<Text, AzureEntity>,
        HiveOutputFormat<Text, AzureEntity>,
        JobConfigurable {
  /** The job's setting with the table's name in the metastore. */
  static final String HIVE_TABLE = "azure.table.hive.name";

  /** Keeps HiveServer2 from giving one session's instance from {@code ADD JAR} to the next. */
  @Override
  public void configure(JobConf job) {}

  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    String table = job.get(HIVE_TABLE);
    if (table == null) {
      throw new IOException(AzureTableStorageHandler.NOT_STORED_BY);
    }
    TableOptions options = new TableOptions(job::getRaw);
    Path directory = FileInputFormat.getInputPaths(job)[0];
    List<ExprNodeDesc> filters = TableScans.filters(job, table);
    List<KeyRange> partitionKeys = new KeyFilters(AzureEntity.PARTITION_KEY).anyOf(filters);
    List<KeyRange> rowKeys = new KeyFilters(AzureEntity.ROW_KEY).anyOf(filters);
    if (partitionKeys.isEmpty() || rowKeys.isEmpty()) {
      // Without a task, some versions of Hive give no row for an aggregate.
      Slice nothing = new Slice(options, new ArrayList<>(), "", null);
      return new InputSplit[] {new Split(directory, 0, nothing)};
    }
    String rowKeyFilter = KeyRanges.filter(AzureEntity.ROW_KEY, rowKeys);
    List<String> columns = neededColumns(job, table);
    TableService service =
        new TableService(options, StorageKeys.find(job, options.address, directory));
    List<InputSplit> splits = new ArrayList<>();
    for (List<KeyRange> ranges :
        new RangePlanner(service, options.maxSplits).divide(partitionKeys)) {
      splits.add(
          new Split(directory, splits.size(), new Slice(options, ranges, rowKeyFilter, columns)));
    }
    return splits.toArray(new InputSplit[0]);
  }

  private static List<String> neededColumns(JobConf job, String table) {
    IntPredicate isNeeded = TableScans.neededColumns(job, table);
    String[] names = job.getTrimmedStrings(AzureSettings.COLUMNS);
    List<String> needed = new ArrayList<>();
    for (int i = 0; i < names.length; i++) {
      if (isNeeded.test(i)) {
        needed.add(names[i]);
      }
    }
    return needed;
  }

  @Override
  public RecordReader<Text, AzureEntity> getRecordReader(
      InputSplit given, JobConf job, Reporter reporter) throws IOException {
    Split split = (Split) given;
    Slice slice = requireNonNull(split.slice);
    String key = StorageKeys.find(job, slice.options.address, split.getPath());
    SliceReader entities = new SliceReader(slice, key, reporter::progress);
    return new RecordReader<Text, AzureEntity>() {
      @Override
      public boolean next(Text unused, AzureEntity entity) throws IOException {
        return entities.next(entity);
      }

      @Override
      public Text createKey() {
        return new Text();
      }

      @Override
      public AzureEntity createValue() {
        return new AzureEntity();
      }

      @Override
      public long getPos() {
        return split.getStart();
      }

      @Override
      public float getProgress() {
        return entities.progress();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void checkOutputSpecs(FileSystem files, JobConf job) throws IOException {
    throw new IOException(AzureTableStorageHandler.READ_ONLY);
  }

  @Override
  public RecordWriter<Text, AzureEntity> getRecordWriter(
      FileSystem files, JobConf job, String name, Progressable progress) throws IOException {
    throw new IOException(AzureTableStorageHandler.READ_ONLY);
  }

  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path file,
      Class<? extends Writable> valueClass,
      boolean isCompressed,
      Properties table,
      Progressable progress)
      throws IOException {
    throw new IOException(AzureTableStorageHandler.READ_ONLY);
  }

  /** Hive finds a split's table by its path. */
  public static final class Split extends FileSplit {
    private @Nullable Slice slice;

    public Split() {}

    Split(Path directory, int index, Slice slice) {
      super(directory, index * Slice.NOMINAL_BYTES, Slice.NOMINAL_BYTES, new String[0]);
      this.slice = slice;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      requireNonNull(slice).write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      slice = Slice.read(in);
    }
  }
}
