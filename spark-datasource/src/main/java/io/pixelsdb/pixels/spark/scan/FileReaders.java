package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.work.Lookahead;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.ScanMetrics;
import io.pixelsdb.pixels.spark.aggregate.AggregateReader;
import io.pixelsdb.pixels.spark.aggregate.PushedAggregation;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.v2.FilePartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Opens the files of one task. The superclass walks them, and skips bad ones if the user wants
 * that.
 */
@SuppressWarnings("serial") // Made on the executor.
public final class FileReaders extends FilePartitionReaderFactory {
  private final FileScanSpec spec;
  private final FileSystems fileSystems;
  private final FileSourceOptions options;
  private final ScanMetrics metrics;
  private @Nullable Lookahead<Resources.Step<PartitionReader<?>>, PartitionReader<?>> ahead;

  FileReaders(
      FileScanSpec spec, Configuration conf, FileSourceOptions options, ScanMetrics metrics) {
    this.spec = spec;
    this.fileSystems = new FileSystems(conf);
    this.options = options;
    this.metrics = metrics;
  }

  @Override
  public FileSourceOptions options() {
    return options;
  }

  /** Where requests wait, the next files are opened, and their fetch begun, while one is read. */
  void expect(PartitionedFile[] files) {
    if (files.length > 1 && FileSystems.isRemote(files[0].toPath().toUri())) {
      TaskContext context = TaskContext.get();
      Lookahead<Resources.Step<PartitionReader<?>>, PartitionReader<?>> readers =
          new Lookahead<>(
              Arrays.stream(files).map(this::opener).toList(),
              opener -> {
                TaskContext$.MODULE$.setTaskContext(context);
                return opener.run();
              });
      context.addTaskCompletionListener((TaskCompletionListener) finished -> readers.close());
      ahead = readers;
    }
  }

  @Override
  public PartitionReader<ColumnarBatch> buildColumnarReader(PartitionedFile file) {
    return open(file);
  }

  /** Finds the file system at once, so that another thread acts as this one's user. */
  private Resources.Step<PartitionReader<?>> opener(PartitionedFile file) {
    HadoopDataFile source;
    try {
      source =
          new HadoopDataFile(
              new FileStatus(file.fileSize(), false, 0, 0, 0, file.toPath()), fileSystems);
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
    PushedAggregation aggregation = spec.aggregation();
    return () -> {
      PixelsReader reader = PixelsReader.open(source.open(), metrics);
      return Resources.closeOnFailure(
          reader,
          () ->
              aggregation == null
                  ? new ColumnarFileReader(reader, spec, file)
                  : new AggregateReader(
                      reader,
                      spec.scan().inRange(file.start(), file.length()),
                      aggregation,
                      spec.dataColumns(),
                      file.partitionValues()));
    };
  }

  /**
   * Returns a reader of rows for an aggregation, else of batches. The superclass asks in the task's
   * order.
   */
  @SuppressWarnings("unchecked")
  private <T> PartitionReader<T> open(PartitionedFile file) {
    try {
      return (PartitionReader<T>) (ahead == null ? opener(file).run() : ahead.next());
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
    if (spec.aggregation() != null) {
      return open(file);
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
