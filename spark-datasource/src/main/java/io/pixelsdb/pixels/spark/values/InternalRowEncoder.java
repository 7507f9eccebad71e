package io.pixelsdb.pixels.spark.values;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Takes Spark's rows apart for the writer. An instance serves one thread. */
public final class InternalRowEncoder implements RowEncoder<InternalRow> {
  /** A task may have a thousand files open, each with an encoder. */
  private static final int MAX_SCRATCH_BYTES = 16 << 10;

  /** A type, in the form that is quickest to ask for each value. */
  private static final class Node {
    final Type type;
    final Type.Kind kind;
    final Node[] children;

    Node(Type type) {
      this.type = type;
      this.kind = type.kind();
      this.children =
          type.children().columns().stream().map(Column::type).map(Node::new).toArray(Node[]::new);
    }
  }

  private final Node[] nodes;
  private byte[] scratch = {};

  public InternalRowEncoder(Schema schema) {
    this.nodes = new Node(Type.struct(schema)).children;
  }

  @Override
  public void encode(InternalRow row, ColumnWriter[] columns) {
    for (int i = 0; i < columns.length; i++) {
      add(row, i, nodes[i], columns[i]);
    }
  }

  private void add(SpecializedGetters row, int i, Node node, ColumnWriter column) {
    if (row.isNullAt(i)) {
      column.addNull();
      return;
    }
    switch (node.kind) {
      case BOOLEAN -> column.addLong(row.getBoolean(i) ? 1 : 0);
      case TINYINT -> column.addLong(row.getByte(i));
      case SMALLINT -> column.addLong(row.getShort(i));
      case INT, DATE -> column.addLong(row.getInt(i));
      case BIGINT, TIMESTAMP, INSTANT -> column.addLong(row.getLong(i));
      case FLOAT -> column.addDouble(row.getFloat(i));
      case DOUBLE -> column.addDouble(row.getDouble(i));
      case DECIMAL -> addDecimal(row, i, node.type, column);
      case BINARY -> column.addObject(row.getBinary(i));
      case ARRAY -> addCollection(node, column, row.getArray(i));
      case MAP -> {
        MapData map = row.getMap(i);
        addCollection(node, column, map.keyArray(), map.valueArray());
      }
      case STRUCT -> addStruct(row.getStruct(i, node.children.length), node, column);
      default -> addText(row.getUTF8String(i), column);
    }
  }

  private void addStruct(InternalRow struct, Node node, ColumnWriter column) {
    column.addStruct();
    for (int i = 0; i < node.children.length; i++) {
      add(struct, i, node.children[i], column.child(i));
    }
  }

  private void addCollection(Node node, ColumnWriter column, ArrayData... parts) {
    int length = parts[0].numElements();
    column.addCollection(length);
    for (int part = 0; part < parts.length; part++) {
      ColumnWriter child = column.child(part);
      for (int i = 0; i < length; i++) {
        add(parts[part], i, node.children[part], child);
      }
    }
  }

  private static void addDecimal(
      SpecializedGetters row, int index, Type type, ColumnWriter column) {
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
    if (text.numBytes() > MAX_SCRATCH_BYTES) {
      column.addObject(text.getBytes());
      return;
    } else if (scratch.length < text.numBytes()) {
      scratch = new byte[Math.max(text.numBytes(), 2 * scratch.length)];
    }
    text.writeToMemory(scratch, Platform.BYTE_ARRAY_OFFSET);
    column.addBytes(scratch, 0, text.numBytes());
  }
}
