package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.io.Parallel;
import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.spark.aggregate.AggregateReader;
import io.pixelsdb.pixels.spark.aggregate.PushedAggregation;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.SparkException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.v2.FilePartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Opens files on executors. The superclass walks a task's files, and skips bad ones if the user
 * wants that.
 */
public final class PixelsReaderFactory extends FilePartitionReaderFactory {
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
  public FileSourceOptions options() {
    return options;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return spec.aggregation() == null;
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    if (partition instanceof TaskFiles task) {
      return new PixelsReaderFactory(spec.where(task.runtimeFilter), hadoopConf, options)
          .createColumnarReader(new FilePartition(task.index(), task.files()));
    }
    return super.createColumnarReader(partition);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    PartitionReader<InternalRow> rows = super.createReader(partition);
    return Optional.ofNullable(spec.aggregation())
        .flatMap(PushedAggregation::neutralRow)
        .<PartitionReader<InternalRow>>map(first -> new LeadingRowReader(first, rows))
        .orElse(rows);
  }

  @Override
  public PartitionReader<ColumnarBatch> buildColumnarReader(PartitionedFile file) {
    return open(file, reader -> new ColumnarFileReader(reader, spec, file));
  }

  private <T> T open(PartitionedFile file, Parallel.Task<PixelsReader, T> start) {
    try {
      PixelsReader reader =
          PixelsReader.open(
              HadoopFiles.open(file.toPath(), file.fileSize(), hadoopConf.value().value()));
      return Resources.closeOnFailure(reader, () -> start.apply(reader));
    } catch (SchemaMismatchException | UnsupportedFeatureException e) {
      // The file is sound, so ignoreCorruptFiles, which passes over IOExceptions, must not drop its
      // rows.
      throw Scalas.raise(new SparkException(e.getMessage(), e));
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  @Override
  public PartitionReader<InternalRow> buildReader(PartitionedFile file) {
    PushedAggregation aggregation = spec.aggregation();
    if (aggregation != null) {
      return open(
          file,
          reader ->
              new AggregateReader(
                  reader,
                  spec.scan().inRange(file.start(), file.length()),
                  aggregation,
                  spec.dataColumns(),
                  file.partitionValues()));
    }
    PartitionReader<ColumnarBatch> batches = buildColumnarReader(file);
    return new PartitionReader<>() {
      private int nextRow;

      @Override
      public boolean next() throws IOException {
        if (nextRow == batches.get().numRows()) {
          nextRow = 0;
          if (!batches.next()) {
            return false;
          }
        }
        nextRow++;
        return true;
      }

      @Override
      public InternalRow get() {
        return batches.get().getRow(nextRow - 1);
      }

      @Override
      public void close() throws IOException {
        batches.close();
      }
    };
  }
}
