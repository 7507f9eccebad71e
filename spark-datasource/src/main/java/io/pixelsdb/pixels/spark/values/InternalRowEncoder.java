package io.pixelsdb.pixels.spark.values;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Takes Spark's rows apart for the writer. An instance serves one thread. */
public final class InternalRowEncoder implements RowEncoder<InternalRow> {
  private final Type[] types;
  private final Type.Kind[] kinds;
  private byte[] scratch = {};

  public InternalRowEncoder(Schema schema) {
    this.types = schema.columns().stream().map(Column::type).toArray(Type[]::new);
    this.kinds = Arrays.stream(types).map(Type::kind).toArray(Type.Kind[]::new);
  }

  @Override
  public void encode(InternalRow row, ColumnWriter[] columns) {
    for (int i = 0; i < columns.length; i++) {
      ColumnWriter column = columns[i];
      if (row.isNullAt(i)) {
        column.addNull();
        continue;
      }
      switch (kinds[i]) {
        case BOOLEAN -> column.addLong(row.getBoolean(i) ? 1 : 0);
        case TINYINT -> column.addLong(row.getByte(i));
        case SMALLINT -> column.addLong(row.getShort(i));
        case INT, DATE -> column.addLong(row.getInt(i));
        case BIGINT, TIMESTAMP, INSTANT -> column.addLong(row.getLong(i));
        case FLOAT -> column.addDouble(row.getFloat(i));
        case DOUBLE -> column.addDouble(row.getDouble(i));
        case DECIMAL -> addDecimal(row, i, column);
        case BINARY -> column.addObject(row.getBinary(i));
        default -> addText(row.getUTF8String(i), column);
      }
    }
  }

  private void addDecimal(InternalRow row, int index, ColumnWriter column) {
    Type type = types[index];
    Decimal decimal = row.getDecimal(index, type.precision(), type.scale());
    if (type.precision() <= Type.MAX_LONG_PRECISION && decimal.scale() == type.scale()) {
      column.addLong(decimal.toUnscaledLong());
    } else {
      column.addObject(decimal.toJavaBigDecimal());
    }
  }

  private void addText(UTF8String text, ColumnWriter column) {
    if (text.getBaseObject() instanceof byte[] bytes) {
      column.addBytes(
          bytes, (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET), text.numBytes());
      return;
    }
    // After a sort or a join, text lies in Spark's own pages.
    if (scratch.length < text.numBytes()) {
      scratch = new byte[Math.max(text.numBytes(), 2 * scratch.length)];
    }
    text.writeToMemory(scratch, Platform.BYTE_ARRAY_OFFSET);
    column.addBytes(scratch, 0, text.numBytes());
  }
}
