package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.split.FileSlice;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Lists a scan's files once, and divides them among tasks. */
final class ScanTasks {
  /** What a value takes in a broadcast table at least, however small it is in a file. */
  private static final int MIN_VALUE_BYTES = 4;

  private final ScanSource source;
  private final FileScanSpec spec;
  private final List<Expression> partitionPredicates;
  private @Nullable Configuration hadoopConf;
  private @Nullable List<PartitionDirectory> directories;
  private @Nullable List<Split<PartitionFile>> splits;

  ScanTasks(ScanSource source, FileScanSpec spec, List<Expression> partitionPredicates) {
    this.source = source;
    this.spec = spec;
    this.partitionPredicates = partitionPredicates;
  }

  synchronized Configuration hadoopConf() {
    if (hadoopConf == null) {
      hadoopConf = source.options().newHadoopConf();
    }
    return hadoopConf;
  }

  /** Keeps only the partitions in which the column has one of these Catalyst values. */
  synchronized void retain(String column, List<Object> values) {
    int index = source.partitionSchema().fieldIndex(column);
    DataType type = source.partitionSchema().fields()[index].dataType();
    // Spark's own test, which knows about collations.
    InSet test = new InSet(new BoundReference(index, type, true), Scalas.toSeq(values).toSet());
    directories =
        directories().stream()
            .filter(
                directory ->
                    Objects.equals(test.eval(directory.values()), true)
                        || (directory.values().isNullAt(index)
                            && values.stream().anyMatch(Objects::isNull)))
            .toList();
    splits = null;
  }

  InputPartition[] inputPartitions() {
    List<Split<PartitionFile>> planned = splits();
    InputPartition[] partitions = new InputPartition[planned.size()];
    Arrays.setAll(
        partitions,
        i ->
            new FilePartition(
                i,
                planned.get(i).slices().stream()
                    .map(ScanTasks::toSpark)
                    .toArray(PartitionedFile[]::new)));
    return partitions;
  }

  /** The rows that statistics leave, and their size. Filters may drop more. */
  Statistics statistics() {
    List<FileSlice<PartitionFile>> slices =
        splits().stream().flatMap(split -> split.slices().stream()).toList();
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

  private List<PartitionDirectory> directories() {
    if (directories == null) {
      directories =
          Scalas.toList(
              source.files().listFiles(Scalas.toSeq(partitionPredicates), Scalas.toSeq(List.of())));
    }
    return directories;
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
        List<PartitionFile> files = new ArrayList<>();
        for (PartitionDirectory directory : directories()) {
          InternalRow values = readValues(directory.values());
          for (FileStatusWithMetadata file :
              Scalas.<FileStatusWithMetadata>toList(directory.files())) {
            files.add(new PartitionFile(file.fileStatus(), values, hadoopConf()));
          }
        }
        splits =
            new SplitPlanner(conf.filesMaxPartitionBytes(), parallelism).plan(files, spec.scan());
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
            .map(
                field ->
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
        Scalas.toScala(Map.of()));
  }

  private static final class PartitionFile extends HadoopDataFile {
    final InternalRow partitionValues;

    PartitionFile(FileStatus status, InternalRow partitionValues, Configuration conf)
        throws IOException {
      super(status, conf);
      this.partitionValues = partitionValues;
    }
  }
}
