package io.pixelsdb.pixels.cli.convert.orc;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.TypeDescription;

/** The types of ORC and of Pixels, in both directions. */
final class OrcSchemas {
  private OrcSchemas() {}

  static Schema fromOrc(TypeDescription root) {
    if (root.getCategory() != TypeDescription.Category.STRUCT) {
      throw new IllegalArgumentException("its rows are " + root + ", not structs");
    }
    return fromOrc(root, "").children();
  }

  private static Type fromOrc(TypeDescription type, String path) {
    List<TypeDescription> children = type.getChildren();
    return switch (type.getCategory()) {
      case BOOLEAN -> Type.BOOLEAN;
      case BYTE -> Type.TINYINT;
      case SHORT -> Type.SMALLINT;
      case INT -> Type.INT;
      // Spark stores its wall-clock timestamps as microseconds.
      case LONG ->
          "timestamp_ntz".equals(type.getAttributeValue("spark.sql.catalyst.type"))
              ? Type.TIMESTAMP
              : Type.BIGINT;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case DECIMAL -> Type.decimal(type.getPrecision(), type.getScale());
      case STRING -> Type.STRING;
      case VARCHAR -> Type.varchar(type.getMaxLength());
      case CHAR -> Type.character(type.getMaxLength());
      case BINARY -> Type.BINARY;
      case DATE -> Type.DATE;
      case TIMESTAMP -> Type.TIMESTAMP;
      case TIMESTAMP_INSTANT -> Type.INSTANT;
      case LIST -> Type.array(fromOrc(children.get(0), path + ".element"));
      case MAP ->
          Type.map(
              fromOrc(children.get(0), path + ".key"), fromOrc(children.get(1), path + ".value"));
      case STRUCT -> {
        List<Column> fields = new ArrayList<>();
        for (String name : type.getFieldNames()) {
          fields.add(
              Column.of(
                  name,
                  fromOrc(children.get(fields.size()), path.isEmpty() ? name : path + "." + name)));
        }
        yield Type.struct(Schema.of(fields));
      }
      default -> throw Column.cannotStore(path, type);
    };
  }

  static TypeDescription toOrc(Type type) {
    Schema children = type.children();
    return switch (type.kind()) {
      case TIME -> TypeDescription.createString();
      case INSTANT -> TypeDescription.createTimestampInstant();
      case ARRAY -> TypeDescription.createList(toOrc(children.type(0)));
      case MAP -> TypeDescription.createMap(toOrc(children.type(0)), toOrc(children.type(1)));
      case STRUCT -> {
        TypeDescription struct = TypeDescription.createStruct();
        children.columns().forEach(field -> struct.addField(field.name(), toOrc(field.type())));
        yield struct;
      }
      // Both formats spell the others as Hive does.
      default -> TypeDescription.fromString(type.toString());
    };
  }
}
