package io.pixelsdb.pixels.cli.convert.parquet;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Hands the rows of a batch, each named by its number, to Parquet's writer. */
final class ParquetRows extends WriteSupport<Integer> {
  private final Schema schema;
  private final MessageType message;
  private @Nullable RecordConsumer consumer;
  private @Nullable Batch batch;

  ParquetRows(Schema schema) {
    this.schema = schema;
    this.message = ParquetSchemas.of(schema);
  }

  void setBatch(Batch batch) {
    this.batch = batch;
  }

  @Override
  @SuppressWarnings("deprecation") // It is abstract all the same.
  public WriteContext init(Configuration conf) {
    // Without this, Hive takes dates before 1582 for Julian ones.
    return new WriteContext(message, Map.of("writer.date.proleptic", "true"));
  }

  @Override
  public void prepareForWrite(RecordConsumer consumer) {
    this.consumer = consumer;
  }

  @Override
  public void write(Integer row) {
    RecordConsumer out = requireNonNull(consumer);
    out.startMessage();
    for (int i = 0; i < schema.size(); i++) {
      writeField(out, schema.name(i), i, requireNonNull(batch).vector(i), row);
    }
    out.endMessage();
  }

  private static void writeField(
      RecordConsumer out, String name, int index, Vector vector, int row) {
    if (!vector.isNull(row)) {
      out.startField(name, index);
      writeValue(out, vector, row);
      out.endField(name, index);
    }
  }

  private static void writeValue(RecordConsumer out, Vector vector, int row) {
    Type type = vector.type();
    if (vector instanceof LongVector longs) {
      long value = longs.values()[row];
      if (type.kind() == Type.Kind.BOOLEAN) {
        out.addBoolean(value != 0);
      } else if (ParquetSchemas.isInt32(type)) {
        out.addInteger((int) value);
      } else {
        out.addLong(value);
      }
    } else if (vector instanceof BytesVector bytes) {
      out.addBinary(
          Binary.fromReusedByteArray(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
    } else if (vector instanceof DoubleVector doubles && type.kind() == Type.Kind.FLOAT) {
      out.addFloat((float) doubles.values()[row]);
    } else if (vector instanceof DoubleVector doubles) {
      out.addDouble(doubles.values()[row]);
    } else if (vector instanceof WideDecimalVector wide) {
      ByteBuffer words = ByteBuffer.allocate(ParquetSchemas.WIDE_DECIMAL_BYTES);
      out.addBinary(
          Binary.fromConstantByteArray(
              words.putLong(wide.high()[row]).putLong(wide.low()[row]).array()));
    } else if (type.isCollection()) {
      writeCollection(out, (NestedVector) vector, row);
    } else {
      writeChildren(out, (NestedVector) vector, row);
    }
  }

  private static void writeCollection(RecordConsumer out, NestedVector vector, int row) {
    String name =
        vector.type().kind() == Type.Kind.MAP ? ParquetSchemas.ENTRIES : ParquetSchemas.LIST;
    out.startGroup();
    if (vector.childRow(row) < vector.childRow(row + 1)) {
      out.startField(name, 0);
      for (int i = vector.childRow(row); i < vector.childRow(row + 1); i++) {
        writeChildren(out, vector, i);
      }
      out.endField(name, 0);
    }
    out.endGroup();
  }

  private static void writeChildren(RecordConsumer out, NestedVector vector, int childRow) {
    Schema children = vector.type().children();
    out.startGroup();
    for (int i = 0; i < children.size(); i++) {
      writeField(out, children.name(i), i, vector.child(i), childRow);
    }
    out.endGroup();
  }
}
