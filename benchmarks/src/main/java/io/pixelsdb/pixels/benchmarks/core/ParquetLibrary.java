package io.pixelsdb.pixels.benchmarks.core;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Writes without an object for each row, and reads column by column without assembling rows. */
final class ParquetLibrary implements Library {
  private final Configuration conf = new Configuration();

  /** The row that is being written. */
  private static final class Cursor {
    Batch batch;
    int row;

    Cursor(Batch batch) {
      this.batch = batch;
    }
  }

  @Override
  public void write(MemoryTable table, Path file) throws IOException {
    try (ParquetWriter<Cursor> writer = new Builder(file, table.schema()).build()) {
      for (Batch batch : table.batches()) {
        for (Cursor cursor = new Cursor(batch); cursor.row < batch.size(); cursor.row++) {
          writer.write(cursor);
        }
      }
    }
  }

  @Override
  public long decode(Path file) throws IOException {
    long sum = 0;
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(new org.apache.hadoop.fs.Path(file.toUri()), conf))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (PageReadStore pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        ColumnReadStoreImpl columns =
            new ColumnReadStoreImpl(
                pages,
                new DummyRecordConverter(schema).getRootConverter(),
                schema,
                reader.getFileMetaData().getCreatedBy());
        for (ColumnDescriptor column : schema.getColumns()) {
          sum +=
              checksum(
                  columns.getColumnReader(column),
                  column.getPrimitiveType().getPrimitiveTypeName(),
                  pages.getRowCount());
        }
      }
    }
    return sum;
  }

  private static long checksum(ColumnReader values, PrimitiveTypeName type, long count) {
    long sum = 0;
    for (long row = 0; row < count; row++) {
      if (values.getCurrentDefinitionLevel() > 0) {
        sum +=
            switch (type) {
              case BOOLEAN -> values.getBoolean() ? 1 : 0;
              case INT32 -> values.getInteger();
              case INT64 -> values.getLong();
              case DOUBLE -> Double.doubleToRawLongBits(values.getDouble());
              default -> values.getBinary().length();
            };
      }
      values.consume();
    }
    return sum;
  }

  private static final class Builder extends ParquetWriter.Builder<Cursor, Builder> {
    private final Schema schema;

    Builder(Path file, Schema schema) {
      super(new LocalOutputFile(file));
      this.schema = schema;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Cursor> getWriteSupport(Configuration conf) {
      return new Rows(schema);
    }
  }

  private static final class Rows extends WriteSupport<Cursor> {
    private final String[] names;
    private final PrimitiveTypeName[] types;
    private @Nullable RecordConsumer consumer;

    Rows(Schema schema) {
      names = schema.columns().stream().map(Column::name).toArray(String[]::new);
      types =
          schema.columns().stream()
              .map(column ->
                  switch (column.type().kind()) {
                    case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
                    case INT, DATE -> PrimitiveTypeName.INT32;
                    case DOUBLE -> PrimitiveTypeName.DOUBLE;
                    case STRING -> PrimitiveTypeName.BINARY;
                    default -> PrimitiveTypeName.INT64;
                  })
              .toArray(PrimitiveTypeName[]::new);
    }

    @Override
    public WriteContext init(Configuration conf) {
      return new WriteContext(
          new MessageType(
              "table",
              IntStream.range(0, names.length)
                  .mapToObj(
                      i -> new PrimitiveType(PrimitiveType.Repetition.OPTIONAL, types[i], names[i]))
                  .toArray(PrimitiveType[]::new)),
          Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer recordConsumer) {
      consumer = recordConsumer;
    }

    @Override
    public void write(Cursor cursor) {
      RecordConsumer out = requireNonNull(consumer);
      out.startMessage();
      for (int i = 0; i < names.length; i++) {
        Vector vector = cursor.batch.vector(i);
        if (!vector.isNull(cursor.row)) {
          out.startField(names[i], i);
          add(out, types[i], vector, cursor.row);
          out.endField(names[i], i);
        }
      }
      out.endMessage();
    }

    private static void add(RecordConsumer out, PrimitiveTypeName type, Vector vector, int row) {
      switch (type) {
        case BOOLEAN -> out.addBoolean(((LongVector) vector).values()[row] != 0);
        case INT32 -> out.addInteger((int) ((LongVector) vector).values()[row]);
        case INT64 -> out.addLong(((LongVector) vector).values()[row]);
        case DOUBLE -> out.addDouble(((DoubleVector) vector).values()[row]);
        default -> {
          BytesVector text = (BytesVector) vector;
          out.addBinary(
              Binary.fromConstantByteArray(text.data(), text.starts()[row], text.lengths()[row]));
        }
      }
    }
  }
}
