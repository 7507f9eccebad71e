package io.pixelsdb.pixels.cli.convert.parquet;

import io.pixelsdb.pixels.cli.convert.TypedImporter;
import io.pixelsdb.pixels.cli.files.FileStream;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import java.io.IOException;
import java.util.function.DoubleConsumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;

/** Reads Parquet files, one row group at a time. */
public final class ParquetImporter extends TypedImporter {
  private final boolean truncatesNanos;

  public ParquetImporter(boolean truncatesNanos) {
    this.truncatesNanos = truncatesNanos;
  }

  @Override
  protected Schema schemaOf(SourceFile source) throws IOException {
    try (InputFile file = source.open();
        ParquetFileReader reader = open(file)) {
      return root(reader.getFileMetaData()).schema();
    }
  }

  @Override
  protected void copyRows(
      SourceFile source, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException {
    try (InputFile file = source.open();
        ParquetFileReader reader = open(file)) {
      FileMetaData metadata = reader.getFileMetaData();
      Fields.Root root = root(metadata);
      MessageColumnIO columnIo =
          new ColumnIOFactory(metadata.getCreatedBy()).getColumnIO(metadata.getSchema());
      RowEncoder<RecordReader<?>> encoder =
          (records, columns) -> {
            root.columns = columns;
            records.read();
          };
      double total = (double) reader.getRecordCount();
      long done = 0;
      for (PageReadStore group = reader.readNextRowGroup();
          group != null;
          group = reader.readNextRowGroup()) {
        RecordReader<?> records = columnIo.getRecordReader(group, materializer(root));
        for (long row = 0; row < group.getRowCount(); row++) {
          writer.write(records, encoder);
          progress.accept((double) ++done / total);
        }
        group.close();
      }
    }
  }

  private Fields.Root root(FileMetaData metadata) {
    return new Fields(new Scalars(metadata.getKeyValueMetaData(), truncatesNanos))
        .root(metadata.getSchema());
  }

  private static RecordMaterializer<Fields.Root> materializer(Fields.Root root) {
    return new RecordMaterializer<>() {
      @Override
      public Fields.Root getCurrentRecord() {
        return root;
      }

      @Override
      public GroupConverter getRootConverter() {
        return root;
      }
    };
  }

  private static ParquetFileReader open(InputFile file) throws IOException {
    org.apache.parquet.io.InputFile adapted =
        new org.apache.parquet.io.InputFile() {
          @Override
          public long getLength() {
            return file.length();
          }

          @Override
          public SeekableInputStream newStream() {
            return seekable(new FileStream(file));
          }

          @Override
          public String toString() {
            return "it";
          }
        };
    return ParquetFileReader.open(
        adapted,
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification(true)
            .withUseHadoopVectoredIo(false)
            .build());
  }

  private static SeekableInputStream seekable(FileStream stream) {
    return new DelegatingSeekableInputStream(stream) {
      @Override
      public long getPos() {
        return stream.position();
      }

      @Override
      public void seek(long position) {
        stream.seek(position);
      }
    };
  }
}
