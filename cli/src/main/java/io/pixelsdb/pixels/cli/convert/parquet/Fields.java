package io.pixelsdb.pixels.cli.convert.parquet;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type.Repetition;

/** Reads Parquet's groups as arrays, maps and structs, with its rules for earlier layouts. */
final class Fields {
  private final Scalars scalars;

  Fields(Scalars scalars) {
    this.scalars = scalars;
  }

  Root root(GroupType message) {
    return new Root(message, members(message, ""));
  }

  /** A whole row. */
  static final class Root extends Group {
    ColumnWriter[] columns = {};
    private final GroupType message;

    private Root(GroupType message, Field[] members) {
      super(members);
      this.message = message;
    }

    Schema schema() {
      return schemaOf(message, members);
    }

    @Override
    public void start() {
      beginMembers(i -> columns[i]);
    }
  }

  abstract static class Group extends GroupConverter {
    final Field[] members;

    Group(Field... members) {
      this.members = members;
    }

    final void beginMembers(IntFunction<ColumnWriter> columns) {
      for (int i = 0; i < members.length; i++) {
        members[i].begin(columns.apply(i));
      }
    }

    @Override
    public final Converter getConverter(int index) {
      return members[index].converter();
    }

    @Override
    public final void end() {
      for (Field member : members) {
        member.end();
      }
    }
  }

  /** A group whose members are the children of a struct, or of an array or map. */
  private static final class Parent extends Field {
    private final Group group;

    Parent(Type type, Field... members) {
      super(type);
      this.group =
          new Group(members) {
            @Override
            public void start() {
              count++;
              if (!type.isCollection()) {
                out().addStruct();
              }
              beginMembers(out()::child);
            }
          };
    }

    @Override
    Converter converter() {
      return group;
    }

    @Override
    void end() {
      if (type.isCollection()) {
        out().addCollection(count);
      } else {
        super.end();
      }
    }
  }

  /** A repeated field that is itself the element of an array. */
  private static final class Repeated extends Field {
    private final Field element;

    Repeated(Field element) {
      super(Type.array(element.type));
      this.element = element;
    }

    @Override
    Converter converter() {
      return element.converter();
    }

    @Override
    void begin(ColumnWriter column) {
      super.begin(column);
      element.begin(column.child(0));
    }

    @Override
    void end() {
      out().addCollection(element.count);
    }
  }

  /** The group around a repeated field, which lets an array or map be null. */
  private static final class Wrapper extends Field {
    private final Group group;

    Wrapper(Field content) {
      super(content.type);
      this.group =
          new Group(content) {
            @Override
            public void start() {
              count++;
              content.begin(out());
            }
          };
    }

    @Override
    Converter converter() {
      return group;
    }
  }

  private Field[] members(GroupType group, String prefix) {
    return group.getFields().stream()
        .map(member -> {
          Field value = value(member, prefix + member.getName());
          return member.isRepetition(Repetition.REPEATED) ? new Repeated(value) : value;
        })
        .toArray(Field[]::new);
  }

  private Field value(org.apache.parquet.schema.Type type, String path) {
    if (type.isPrimitive()) {
      return scalars.field(type.asPrimitiveType(), path);
    }
    GroupType group = type.asGroupType();
    LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
    boolean wraps =
        group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
    if (wraps && meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
      return new Wrapper(list(group, path));
    } else if (wraps
        && (meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
            || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation)) {
      Field[] entry = members(group.getType(0).asGroupType(), path + ".");
      if (entry.length != 2) {
        throw Column.cannotStore(path, "map without values");
      }
      return new Wrapper(new Parent(Type.map(entry[0].type, entry[1].type), entry));
    }
    Field[] members = members(group, path + ".");
    return new Parent(Type.struct(schemaOf(group, members)), members);
  }

  private Field list(GroupType list, String path) {
    org.apache.parquet.schema.Type repeated = list.getType(0);
    boolean isElement =
        repeated.isPrimitive()
            || repeated.asGroupType().getFieldCount() != 1
            || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
            || repeated.getName().equals("array")
            || repeated.getName().equals(list.getName() + "_tuple");
    if (isElement) {
      return new Repeated(value(repeated, path + ".element"));
    }
    Field element = value(repeated.asGroupType().getType(0), path + ".element");
    return new Parent(Type.array(element.type), element);
  }

  private static Schema schemaOf(GroupType group, Field[] members) {
    return Schema.of(
        IntStream.range(0, members.length)
            .mapToObj(i -> Column.of(group.getFieldName(i), members[i].type))
            .toList());
  }
}
