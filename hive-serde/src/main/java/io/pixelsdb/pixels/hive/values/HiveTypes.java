package io.pixelsdb.pixels.hive.values;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Translates Hive's types. */
final class HiveTypes {
  private static final Map<String, Type> SAME_NAMES =
      Stream.of(
              Type.BOOLEAN,
              Type.TINYINT,
              Type.SMALLINT,
              Type.INT,
              Type.BIGINT,
              Type.FLOAT,
              Type.DOUBLE,
              Type.STRING,
              Type.BINARY,
              Type.DATE,
              Type.TIMESTAMP)
          .collect(Collectors.toMap(Type::toString, type -> type));

  private HiveTypes() {}

  /** Refuses, with an IllegalArgumentException that names the column, what cannot be stored. */
  static Type toPixels(String column, TypeInfo type) {
    String name = type.getTypeName();
    if (type instanceof DecimalTypeInfo) {
      return Type.decimal(((DecimalTypeInfo) type).precision(), ((DecimalTypeInfo) type).scale());
    } else if (type instanceof BaseCharTypeInfo) {
      int length = ((BaseCharTypeInfo) type).getLength();
      return name.startsWith("char") ? Type.character(length) : Type.varchar(length);
    } else if (name.startsWith("timestamp with local time zone")) {
      return Type.INSTANT;
    }
    List<Type> children =
        children(type).stream().map(child -> toPixels(column, child)).collect(toList());
    switch (type.getCategory()) {
      case LIST:
        return Type.array(children.get(0));
      case MAP:
        return Type.map(children.get(0), children.get(1));
      case STRUCT:
        List<String> names = fieldNames(type);
        return Type.struct(
            Schema.of(
                IntStream.range(0, names.size())
                    .mapToObj(i -> Column.of(names.get(i), children.get(i)))
                    .collect(toList())));
      default:
        return Optional.ofNullable(SAME_NAMES.get(name))
            .orElseThrow(() -> Column.cannotStore(column, name));
    }
  }

  /** The type, with this zone wherever it has one. */
  static TypeInfo inZone(TypeInfo type, ZoneId zone) {
    List<TypeInfo> children =
        children(type).stream().map(child -> inZone(child, zone)).collect(toList());
    switch (type.getCategory()) {
      case LIST:
        return TypeInfoFactory.getListTypeInfo(children.get(0));
      case MAP:
        return TypeInfoFactory.getMapTypeInfo(children.get(0), children.get(1));
      case STRUCT:
        return TypeInfoFactory.getStructTypeInfo(fieldNames(type), children);
      default:
        return Temporals.HIVE.inZone(type, zone);
    }
  }

  /** In the order of {@link Type#children}. */
  static List<TypeInfo> children(TypeInfo type) {
    switch (type.getCategory()) {
      case LIST:
        return Collections.singletonList(((ListTypeInfo) type).getListElementTypeInfo());
      case MAP:
        return Arrays.asList(
            ((MapTypeInfo) type).getMapKeyTypeInfo(), ((MapTypeInfo) type).getMapValueTypeInfo());
      case STRUCT:
        return structList(type, "getAllStructFieldTypeInfos");
      default:
        return Collections.emptyList();
    }
  }

  /** The position of each field of a struct, by its name in any case. */
  static Map<String, Integer> fieldPositions(TypeInfo struct) {
    List<String> names = fieldNames(struct);
    Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    IntStream.range(0, names.size()).forEach(i -> positions.putIfAbsent(names.get(i), i));
    return positions;
  }

  private static List<String> fieldNames(TypeInfo struct) {
    return structList(struct, "getAllStructFieldNames");
  }

  /** By reflection, since Hive 4 changed the return type from ArrayList to List. */
  @SuppressWarnings("unchecked")
  private static <T> List<T> structList(TypeInfo struct, String getter) {
    try {
      return (List<T>) StructTypeInfo.class.getMethod(getter).invoke(struct);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call " + getter + " on this version of Hive", e);
    }
  }
}
