package io.pixelsdb.pixels.hive.values;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** Takes Hive's rows apart for the writer, and adds up their size. */
public final class RowSerializer implements RowEncoder<HiveRow> {
  /** Hive 2.3 cannot give a decimal as an unscaled long. */
  private static final boolean HAS_DECIMAL_64 =
      Arrays.stream(HiveDecimalWritable.class.getMethods())
          .anyMatch(method -> method.getName().equals("serialize64"));

  private final HiveColumns columns;
  private final Schema schema;
  private final boolean truncatesNanos;
  private @Nullable StructObjectInspector rowInspector;
  private Struct fields = Struct.EMPTY;
  private long rawDataBytes;

  public RowSerializer(HiveColumns columns, SettingSource settings) {
    this.columns = columns;
    this.schema = columns.schema();
    this.truncatesNanos = Settings.TRUNCATE_NANOS.get(settings);
  }

  /** The size in Hive's memory of all rows so far. */
  public long rawDataBytes() {
    return rawDataBytes;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void encode(HiveRow row, ColumnWriter[] writers) {
    StructObjectInspector inspector = requireNonNull(row.inspector);
    if (inspector != rowInspector) {
      rowInspector = inspector;
      List<? extends StructField> references =
          inspector.getAllStructFieldRefs().subList(0, writers.length);
      fields =
          new Struct(
              references,
              IntStream.range(0, writers.length)
                  .mapToObj(i ->
                      new Field(
                          i, references.get(i).getFieldObjectInspector(), columns.hiveType(i)))
                  .collect(toList()));
    }
    for (int i = 0; i < writers.length; i++) {
      fields.add(i, inspector, row.row, writers[i]);
    }
  }

  /** The columns of a row, or the fields of a struct. */
  private static final class Struct {
    static final Struct EMPTY = new Struct(Collections.emptyList(), Collections.emptyList());

    private final StructField[] references;
    private final Field[] fields;

    Struct(List<? extends StructField> references, List<Field> fields) {
      this.references = references.toArray(new StructField[0]);
      this.fields = fields.toArray(new Field[0]);
    }

    void add(
        int position,
        StructObjectInspector inspector,
        @Nullable Object struct,
        ColumnWriter writer) {
      fields[position].add(inspector.getStructFieldData(struct, references[position]), writer);
    }
  }

  /** One node of the table's {@link ColumnTree}, as one inspector holds it. */
  private final class Field {
    private final Column column;
    private final Type.Kind kind;
    private final long fixedBytes;
    private final ObjectInspector inspector;
    private final ObjectInspectorConverters.@Nullable Converter toColumnType;
    private final Struct children;

    Field(int node, ObjectInspector given, TypeInfo hiveType) {
      ColumnTree tree = schema.tree();
      this.column =
          node < schema.size() ? schema.column(node) : Column.of(tree.path(node), tree.type(node));
      this.kind = column.type().kind();
      this.fixedBytes = RawDataSize.of(column.type());
      ObjectInspector declared =
          TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(hiveType);
      boolean sameType = given.getTypeName().equals(declared.getTypeName());
      this.inspector = sameType ? given : declared;
      this.toColumnType = sameType ? null : ObjectInspectorConverters.getConverter(given, declared);
      List<? extends StructField> references =
          kind == Type.Kind.STRUCT
              ? ((StructObjectInspector) inspector).getAllStructFieldRefs()
              : Collections.emptyList();
      List<ObjectInspector> inspectors = childInspectors(references);
      List<TypeInfo> types = HiveTypes.children(hiveType);
      this.children =
          types.isEmpty()
              ? Struct.EMPTY
              : new Struct(
                  references,
                  IntStream.range(0, types.size())
                      .mapToObj(
                          i -> new Field(tree.child(node, i), inspectors.get(i), types.get(i)))
                      .collect(toList()));
    }

    private List<ObjectInspector> childInspectors(List<? extends StructField> references) {
      if (kind == Type.Kind.ARRAY) {
        return Collections.singletonList(
            ((ListObjectInspector) inspector).getListElementObjectInspector());
      } else if (kind == Type.Kind.MAP) {
        MapObjectInspector map = (MapObjectInspector) inspector;
        return Arrays.asList(map.getMapKeyObjectInspector(), map.getMapValueObjectInspector());
      }
      return references.stream().map(StructField::getFieldObjectInspector).collect(toList());
    }

    void add(@Nullable Object given, ColumnWriter writer) {
      Object value = given == null || toColumnType == null ? given : toColumnType.convert(given);
      if (value == null) {
        writer.addNull();
        return;
      }
      rawDataBytes += fixedBytes;
      switch (kind) {
        case BOOLEAN:
          writer.addLong(((BooleanObjectInspector) inspector).get(value) ? 1 : 0);
          break;
        case TINYINT:
          writer.addLong(((ByteObjectInspector) inspector).get(value));
          break;
        case SMALLINT:
          writer.addLong(((ShortObjectInspector) inspector).get(value));
          break;
        case INT:
          writer.addLong(((IntObjectInspector) inspector).get(value));
          break;
        case BIGINT:
          writer.addLong(((LongObjectInspector) inspector).get(value));
          break;
        case FLOAT:
          writer.addDouble(((FloatObjectInspector) inspector).get(value));
          break;
        case DOUBLE:
          writer.addDouble(((DoubleObjectInspector) inspector).get(value));
          break;
        case ARRAY:
          addArray(((ListObjectInspector) inspector).getList(value), writer);
          break;
        case MAP:
          addMap(((MapObjectInspector) inspector).getMap(value), writer);
          break;
        case STRUCT:
          writer.addStruct();
          for (int i = 0; i < children.fields.length; i++) {
            children.add(i, (StructObjectInspector) inspector, value, writer.child(i));
          }
          break;
        default:
          addWritable(
              ((PrimitiveObjectInspector) inspector).getPrimitiveWritableObject(value), writer);
      }
    }

    private void addArray(@Nullable List<?> elements, ColumnWriter writer) {
      if (elements == null) {
        writer.addNull();
        return;
      }
      writer.addCollection(elements.size());
      for (Object element : elements) {
        children.fields[0].add(element, writer.child(0));
      }
    }

    private void addMap(@Nullable Map<?, ?> entries, ColumnWriter writer) {
      if (entries == null) {
        writer.addNull();
        return;
      }
      writer.addCollection(entries.size());
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        children.fields[0].add(entry.getKey(), writer.child(0));
        children.fields[1].add(entry.getValue(), writer.child(1));
      }
    }

    private void addWritable(@Nullable Object writable, ColumnWriter writer) {
      if (writable == null) {
        // Hive's own rule for a decimal that is too large for its type.
        writer.addNull();
      } else if (kind == Type.Kind.DECIMAL) {
        addDecimal((HiveDecimalWritable) writable, writer);
      } else if (kind == Type.Kind.DATE) {
        writer.addLong(Temporals.HIVE.epochDay(writable));
      } else if (kind == Type.Kind.TIMESTAMP || kind == Type.Kind.INSTANT) {
        writer.addLong(micros(writable));
      } else {
        BinaryComparable bytes =
            writable instanceof HiveBaseCharWritable
                ? ((HiveBaseCharWritable) writable).getTextValue()
                : (BinaryComparable) writable;
        writer.addBytes(bytes.getBytes(), 0, bytes.getLength());
        rawDataBytes += bytes.getLength();
      }
    }

    private void addDecimal(HiveDecimalWritable decimal, ColumnWriter writer) {
      if (HAS_DECIMAL_64 && column.type().precision() <= Type.MAX_LONG_PRECISION) {
        writer.addLong(decimal.serialize64(column.type().scale()));
      } else {
        writer.addObject(decimal.getHiveDecimal().bigDecimalValue());
      }
    }

    private long micros(Object timestamp) {
      int nanos = Temporals.HIVE.nanoOfSecond(timestamp);
      if (nanos % 1000 != 0 && !truncatesNanos) {
        throw new IllegalArgumentException(
            "Column '"
                + column.name()
                + "' has the timestamp "
                + timestamp
                + ", but Pixels stores microseconds. Set "
                + Settings.TRUNCATE_NANOS.key()
                + "=true to round such values down");
      }
      return Math.multiplyExact(Temporals.HIVE.epochSecond(timestamp), Temporals.MICROS_PER_SECOND)
          + nanos / 1000;
    }
  }
}
