package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.read.ScanMetrics;
import io.pixelsdb.pixels.spark.aggregate.PushedAggregation;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;

/** Takes a scan to the executors, and starts each task's reader there. */
public final class PixelsReaderFactory implements PartitionReaderFactory {
  private static final long serialVersionUID = 1L;

  private final FileScanSpec spec;
  private final Broadcast<SerializableConfiguration> hadoopConf;
  private final FileSourceOptions options;

  public PixelsReaderFactory(
      FileScanSpec spec,
      Broadcast<SerializableConfiguration> hadoopConf,
      FileSourceOptions options) {
    this.spec = spec;
    this.hadoopConf = hadoopConf;
    this.options = options;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return spec.aggregation() == null;
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    return start((TaskFiles) partition, FileReaders::createColumnarReader);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    PartitionReader<InternalRow> rows = start((TaskFiles) partition, FileReaders::createReader);
    return Optional.ofNullable(spec.aggregation())
        .flatMap(PushedAggregation::neutralRow)
        .<PartitionReader<InternalRow>>map(first -> new LeadingRowReader(first, rows))
        .orElse(rows);
  }

  /** For a caller that walks the files itself. */
  public FileReaders fileReaders() {
    return new FileReaders(spec, hadoopConf.value().value(), options, new ScanMetrics());
  }

  private <T> PartitionReader<T> start(
      TaskFiles task, BiFunction<FileReaders, InputPartition, PartitionReader<T>> create) {
    ScanMetrics metrics = new ScanMetrics();
    FileReaders readers =
        new FileReaders(
            spec.where(task.runtimeFilter), hadoopConf.value().value(), options, metrics);
    readers.expect(task.files());
    return SqlMetrics.reporting(
        create.apply(readers, new FilePartition(task.index(), task.files())), metrics);
  }
}
