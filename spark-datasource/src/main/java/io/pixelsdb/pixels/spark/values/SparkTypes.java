package io.pixelsdb.pixels.spark.values;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Translates schemas. */
public final class SparkTypes {
  private static final Map<Type, DataType> PLAIN_TYPES =
      Map.ofEntries(
          Map.entry(Type.BOOLEAN, DataTypes.BooleanType),
          Map.entry(Type.TINYINT, DataTypes.ByteType),
          Map.entry(Type.SMALLINT, DataTypes.ShortType),
          Map.entry(Type.INT, DataTypes.IntegerType),
          Map.entry(Type.BIGINT, DataTypes.LongType),
          Map.entry(Type.FLOAT, DataTypes.FloatType),
          Map.entry(Type.DOUBLE, DataTypes.DoubleType),
          Map.entry(Type.BINARY, DataTypes.BinaryType),
          Map.entry(Type.DATE, DataTypes.DateType),
          Map.entry(Type.TIMESTAMP, DataTypes.TimestampNTZType),
          Map.entry(Type.INSTANT, DataTypes.TimestampType));

  private SparkTypes() {}

  /**
   * Returns the columns of a table, whose CHAR and VARCHAR Spark records beside the type.
   *
   * @throws IllegalArgumentException for a type that cannot be stored, or is nested too deep
   */
  public static Schema ofTable(StructType schema) {
    Schema columns =
        convert(
            schema,
            field ->
                Scalas.toOptional(CharVarcharUtils.getRawType(field.metadata()))
                    .orElse(field.dataType()));
    ColumnTree unused = columns.tree();
    return columns;
  }

  /**
   * Returns the columns of a data frame. A length that one of them inherited may no longer hold.
   */
  public static Schema ofFrame(StructType schema) {
    return convert(schema, StructField::dataType);
  }

  private static Schema convert(StructType schema, Function<StructField, DataType> typeOf) {
    return Schema.of(
        Arrays.stream(schema.fields())
            .map(field ->
                Column.of(
                    field.name(),
                    toPixels(typeOf.apply(field))
                        .orElseThrow(() ->
                            Column.cannotStore(field.name(), field.dataType().catalogString()))))
            .toList());
  }

  public static Optional<Type> toPixels(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.scale() < 0
          ? Optional.empty()
          : Optional.of(Type.decimal(decimal.precision(), decimal.scale()));
    } else if (type instanceof CharType text) {
      return Optional.of(Type.character(text.length()));
    } else if (type instanceof VarcharType text) {
      return Optional.of(Type.varchar(text.length()));
    } else if (type instanceof StringType) {
      return Optional.of(Type.STRING);
    } else if (type instanceof ArrayType array) {
      return toPixels(array.elementType()).map(Type::array);
    } else if (type instanceof MapType map) {
      return toPixels(map.keyType())
          .flatMap(key -> toPixels(map.valueType()).map(value -> Type.map(key, value)));
    } else if (type instanceof StructType struct) {
      List<Column> fields =
          Arrays.stream(struct.fields())
              .flatMap(field ->
                  toPixels(field.dataType()).map(own -> Column.of(field.name(), own)).stream())
              .toList();
      return fields.size() == struct.size()
          ? Optional.of(Type.struct(Schema.of(fields)))
          : Optional.empty();
    }
    return PLAIN_TYPES.entrySet().stream()
        .filter(entry -> entry.getValue().equals(type))
        .map(Map.Entry::getKey)
        .findAny();
  }

  /**
   * Returns the type if Spark orders its values as the core does. Text with a collation it does
   * not.
   */
  public static Optional<Type> toComparable(DataType type) {
    return toPixels(type)
        .filter(own -> own.isText() ? type.equals(DataTypes.StringType) : !own.isNested());
  }

  /** Returns the type with TIMESTAMP wherever it has TIMESTAMP_NTZ. */
  public static DataType withoutWallClock(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(withoutWallClock(array.elementType()), array.containsNull());
    } else if (type instanceof MapType map) {
      return new MapType(
          withoutWallClock(map.keyType()),
          withoutWallClock(map.valueType()),
          map.valueContainsNull());
    } else if (type instanceof StructType struct) {
      return new StructType(
          Arrays.stream(struct.fields())
              .map(field ->
                  new StructField(
                      field.name(),
                      withoutWallClock(field.dataType()),
                      field.nullable(),
                      field.metadata()))
              .toArray(StructField[]::new));
    }
    return type.equals(DataTypes.TimestampNTZType) ? DataTypes.TimestampType : type;
  }

  public static StructType toSpark(Schema schema) {
    return DataTypes.createStructType(
        schema.columns().stream()
            .map(column -> DataTypes.createStructField(column.name(), toSpark(column.type()), true))
            .toList());
  }

  public static DataType toSpark(Type type) {
    return switch (type.kind()) {
      case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
      case CHAR, VARCHAR, STRING, TIME -> DataTypes.StringType;
      case VECTOR -> DataTypes.createArrayType(DataTypes.DoubleType);
      case ARRAY -> DataTypes.createArrayType(toSpark(type.children().type(0)));
      case MAP ->
          DataTypes.createMapType(
              toSpark(type.children().type(0)), toSpark(type.children().type(1)));
      case STRUCT -> toSpark(type.children());
      default -> requireNonNull(PLAIN_TYPES.get(type));
    };
  }
}
