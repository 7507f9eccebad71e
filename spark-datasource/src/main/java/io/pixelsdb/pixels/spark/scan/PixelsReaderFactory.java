package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import org.apache.spark.SparkException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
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
    return true;
  }

  @Override
  public PartitionReader<ColumnarBatch> buildColumnarReader(PartitionedFile file) {
    try {
      PixelsReader reader =
          PixelsReader.open(
              HadoopFiles.open(file.toPath(), file.fileSize(), hadoopConf.value().value()));
      return Resources.closeOnFailure(reader, () -> new ColumnarFileReader(reader, spec, file));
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
