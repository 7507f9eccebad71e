package io.pixelsdb.pixels.cli.convert.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MILLIS;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.stream.IntStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet types that Pixels' types are written as. */
final class ParquetSchemas {
  static final String LIST = "list";
  static final String ENTRIES = "key_value";
  static final int WIDE_DECIMAL_BYTES = 16;

  private ParquetSchemas() {}

  static MessageType of(Schema schema) {
    return new MessageType("pixels", fields(schema, false));
  }

  static boolean isInt32(Type type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, DATE, TIME -> true;
      case DECIMAL -> type.precision() <= 9;
      default -> false;
    };
  }

  private static org.apache.parquet.schema.Type[] fields(Schema schema, boolean startsWithKey) {
    return IntStream.range(0, schema.size())
        .mapToObj(i ->
            field(
                schema.column(i),
                startsWithKey && i == 0 ? Repetition.REQUIRED : Repetition.OPTIONAL))
        .toArray(org.apache.parquet.schema.Type[]::new);
  }

  private static org.apache.parquet.schema.Type field(Column column, Repetition repetition) {
    Type type = column.type();
    boolean isMap = type.kind() == Type.Kind.MAP;
    if (!type.isNested()) {
      return primitive(type, repetition).as(meaning(type)).named(column.name());
    } else if (type.children().size() == 0) {
      throw new IllegalArgumentException(
          "Parquet cannot store '" + column.name() + "', a struct without fields");
    } else if (!type.isCollection()) {
      return Types.buildGroup(repetition)
          .addFields(fields(type.children(), false))
          .named(column.name());
    }
    return Types.buildGroup(repetition)
        .as(isMap ? LogicalTypeAnnotation.mapType() : LogicalTypeAnnotation.listType())
        .addField(
            Types.repeatedGroup()
                .addFields(fields(type.children(), isMap))
                .named(isMap ? ENTRIES : LIST))
        .named(column.name());
  }

  private static Types.PrimitiveBuilder<PrimitiveType> primitive(Type type, Repetition repetition) {
    if (type.storage() == Type.Storage.WIDE_DECIMAL) {
      return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
          .length(WIDE_DECIMAL_BYTES);
    }
    return Types.primitive(
        switch (type.kind()) {
          case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
          case FLOAT -> PrimitiveTypeName.FLOAT;
          case DOUBLE -> PrimitiveTypeName.DOUBLE;
          case CHAR, VARCHAR, STRING, BINARY -> PrimitiveTypeName.BINARY;
          default -> isInt32(type) ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64;
        },
        repetition);
  }

  private static @Nullable LogicalTypeAnnotation meaning(Type type) {
    return switch (type.kind()) {
      case TINYINT -> LogicalTypeAnnotation.intType(Byte.SIZE, true);
      case SMALLINT -> LogicalTypeAnnotation.intType(Short.SIZE, true);
      case DECIMAL -> LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
      case CHAR, VARCHAR, STRING -> LogicalTypeAnnotation.stringType();
      case DATE -> LogicalTypeAnnotation.dateType();
      case TIME -> LogicalTypeAnnotation.timeType(false, MILLIS);
      case TIMESTAMP, INSTANT ->
          LogicalTypeAnnotation.timestampType(type.equals(Type.INSTANT), MICROS);
      default -> null;
    };
  }
}
