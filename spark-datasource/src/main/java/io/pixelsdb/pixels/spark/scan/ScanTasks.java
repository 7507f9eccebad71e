package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.split.FileSlice;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** Divides a scan's files among tasks. */
final class ScanTasks {
  /** What a value takes in one of Spark's rows at least, however small it is in a file. */
  private static final int MIN_VALUE_BYTES = 8;

  private static final scala.collection.immutable.Map<String, Object> NO_METADATA =
      Scalas.toScala(Map.of());

  private final ScanSource source;
  private final FileScanSpec spec;
  private final ScanFiles files;
  private Filter runtimeFilter = Filter.TRUE;
  private @Nullable List<Split<PartitionFile>> splits;
  private int fileCount;
  private @Nullable Statistics statistics;

  ScanTasks(ScanSource source, FileScanSpec spec, ScanFiles files) {
    this.source = source;
    this.spec = spec;
    this.files = files;
  }

  /** Plans anew, for fewer files or with a further filter. */
  synchronized void replan(Filter filter) {
    runtimeFilter = filter;
    splits = null;
    statistics = null;
  }

  synchronized InputPartition[] inputPartitions() {
    List<Split<PartitionFile>> planned = splits();
    if (planned.isEmpty() && spec.aggregation() != null) {
      // A count of nothing must still be 0.
      return new InputPartition[] {new TaskFiles(0, new PartitionedFile[0], runtimeFilter)};
    }
    InputPartition[] partitions = new InputPartition[planned.size()];
    Arrays.setAll(
        partitions,
        i ->
            new TaskFiles(
                i,
                planned.get(i).slices().stream()
                    .map(ScanTasks::toSpark)
                    .toArray(PartitionedFile[]::new),
                runtimeFilter));
    return partitions;
  }

  /** The rows that statistics leave, and their size. Filters may drop more. */
  synchronized Statistics statistics() {
    if (statistics == null) {
      statistics = estimate();
    }
    return statistics;
  }

  private Statistics estimate() {
    List<FileSlice<PartitionFile>> slices = slices();
    boolean counted = slices.stream().allMatch(slice -> slice.rowCount().isPresent());
    long rows = slices.stream().mapToLong(slice -> slice.rowCount().orElse(0)).sum();
    long bytes =
        Math.max(
            slices.stream().mapToLong(FileSlice::scanBytes).sum(),
            rows * MIN_VALUE_BYTES * Math.max(1, spec.readSchema().size()));
    return new Statistics() {
      @Override
      public OptionalLong sizeInBytes() {
        return OptionalLong.of(Math.max(1, bytes));
      }

      @Override
      public OptionalLong numRows() {
        return counted ? OptionalLong.of(rows) : OptionalLong.empty();
      }
    };
  }

  /** The files of the scan's partitions that no task gets. */
  synchronized long filesSkipped() {
    long scanned = slices().stream().filter(slice -> slice.start() == 0).count();
    return fileCount - scanned;
  }

  double rowsPerSlice() {
    return slices().stream().mapToLong(slice -> slice.rowCount().orElse(0)).average().orElse(0);
  }

  private List<FileSlice<PartitionFile>> slices() {
    return splits().stream().flatMap(split -> split.slices().stream()).toList();
  }

  private synchronized List<Split<PartitionFile>> splits() {
    if (splits == null) {
      SQLConf conf = source.options().sqlConf();
      int cores = source.options().session().sparkContext().defaultParallelism();
      int parallelism =
          Scalas.toOptional(conf.filesMinPartitionNum())
              .or(() -> Scalas.toOptional(conf.getConf(SQLConf.LEAF_NODE_DEFAULT_PARALLELISM())))
              .map(Integer.class::cast)
              .orElse(cores);
      try {
        List<PartitionFile> all = new ArrayList<>();
        FileSystems fileSystems = new FileSystems(files.hadoopConf());
        for (PartitionDirectory directory : files.directories()) {
          InternalRow values = readValues(directory.values());
          for (FileStatus file : ScanFiles.filesOf(directory)) {
            all.add(new PartitionFile(file, values, fileSystems));
          }
        }
        fileCount = all.size();
        splits =
            new SplitPlanner(conf.filesMaxPartitionBytes(), parallelism)
                .plan(all, spec.where(runtimeFilter).scan());
      } catch (IOException e) {
        throw Scalas.raise(e);
      }
    }
    return splits;
  }

  /** The values of those partition columns that the scan reads. */
  private InternalRow readValues(InternalRow all) {
    return new GenericInternalRow(
        Arrays.stream(spec.partitionColumns().fields())
            .map(field ->
                all.get(source.partitionSchema().fieldIndex(field.name()), field.dataType()))
            .toArray());
  }

  private static PartitionedFile toSpark(FileSlice<PartitionFile> slice) {
    FileStatus status = slice.file().status();
    return new PartitionedFile(
        slice.file().partitionValues,
        SparkPath.fromPath(status.getPath()),
        slice.start(),
        slice.length(),
        slice.hosts().toArray(String[]::new),
        status.getModificationTime(),
        status.getLen(),
        NO_METADATA);
  }

  private static final class PartitionFile extends HadoopDataFile {
    final InternalRow partitionValues;

    PartitionFile(FileStatus status, InternalRow partitionValues, FileSystems fileSystems)
        throws IOException {
      super(status, fileSystems);
      this.partitionValues = partitionValues;
    }
  }
}
