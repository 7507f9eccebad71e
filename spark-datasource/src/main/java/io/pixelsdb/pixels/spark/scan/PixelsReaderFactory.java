package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.io.Lookahead;
import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.ScanMetrics;
import io.pixelsdb.pixels.spark.aggregate.AggregateReader;
import io.pixelsdb.pixels.spark.aggregate.PushedAggregation;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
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
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Opens files on executors. The superclass walks a task's files, and skips bad ones if the user
 * wants that.
 */
public final class PixelsReaderFactory extends FilePartitionReaderFactory {
  private static final long serialVersionUID = 1L;

  private final FileScanSpec spec;
  private final Broadcast<SerializableConfiguration> hadoopConf;
  private final FileSourceOptions options;

  /** In the copy that serves one task of remote files: the readers of those that come next. */
  private transient @Nullable Lookahead<Resources.Step<PartitionReader<?>>, PartitionReader<?>>
      ahead;

  /** In the copy that serves one task. */
  private transient @Nullable ScanMetrics metrics;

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
      return forTask(task, PixelsReaderFactory::createColumnarReader);
    }
    return super.createColumnarReader(partition);
  }

  /**
   * Where requests wait, a task opens its next files, and starts to fetch them, while it reads one.
   */
  private <T> PartitionReader<T> forTask(
      TaskFiles task, BiFunction<PixelsReaderFactory, InputPartition, PartitionReader<T>> create) {
    PixelsReaderFactory own =
        new PixelsReaderFactory(spec.where(task.runtimeFilter), hadoopConf, options);
    ScanMetrics work = new ScanMetrics();
    own.metrics = work;
    PartitionedFile[] files = task.files();
    TaskContext context = TaskContext.get();
    if (files.length > 1 && HadoopFiles.isRemote(files[0].toPath().toUri())) {
      Lookahead<Resources.Step<PartitionReader<?>>, PartitionReader<?>> readers =
          new Lookahead<>(
              Arrays.stream(files).map(own::opener).toList(),
              opener -> {
                TaskContext$.MODULE$.setTaskContext(context);
                return opener.run();
              });
      context.addTaskCompletionListener((TaskCompletionListener) finished -> readers.close());
      own.ahead = readers;
    }
    return SqlMetrics.reporting(create.apply(own, new FilePartition(task.index(), files)), work);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    if (partition instanceof TaskFiles task) {
      return forTask(task, PixelsReaderFactory::createReader);
    }
    PartitionReader<InternalRow> rows = super.createReader(partition);
    return Optional.ofNullable(spec.aggregation())
        .flatMap(PushedAggregation::neutralRow)
        .<PartitionReader<InternalRow>>map(first -> new LeadingRowReader(first, rows))
        .orElse(rows);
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
              new FileStatus(file.fileSize(), false, 0, 0, 0, file.toPath()),
              hadoopConf.value().value());
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
    PushedAggregation aggregation = spec.aggregation();
    return () -> {
      PixelsReader reader =
          PixelsReader.open(source.open(), metrics == null ? new ScanMetrics() : metrics);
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
