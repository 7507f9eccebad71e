package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows arrays, maps and structs as the lists and maps that Hive's standard inspectors take. */
final class NestedConverters {
  private NestedConverters() {}

  static Converter of(Type type, Function<Type, Converter> converters) {
    if (!type.isCollection()) {
      return new Struct(type.children(), converters);
    }
    Elements first = new Elements(() -> converters.apply(type.children().type(0)));
    if (type.kind() == Type.Kind.ARRAY) {
      List<@Nullable Object> list = new ArrayList<>();
      return (vector, row) -> {
        NestedVector arrays = (NestedVector) vector;
        list.clear();
        for (int i = arrays.childRow(row); i < arrays.childRow(row + 1); i++) {
          list.add(first.at(list.size()).convertOrNull(arrays.child(0), i));
        }
        return list;
      };
    }
    Elements values = new Elements(() -> converters.apply(type.children().type(1)));
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    return (vector, row) -> {
      NestedVector maps = (NestedVector) vector;
      int start = maps.childRow(row);
      map.clear();
      for (int i = start; i < maps.childRow(row + 1); i++) {
        map.put(
            first.at(i - start).convertOrNull(maps.child(0), i),
            values.at(i - start).convertOrNull(maps.child(1), i));
      }
      return map;
    };
  }

  /** A converter reuses its result, so each place in an array or map needs one of its own. */
  private static final class Elements {
    private final Supplier<Converter> factory;
    private final List<Converter> converters = new ArrayList<>();

    Elements(Supplier<Converter> factory) {
      this.factory = factory;
    }

    Converter at(int place) {
      if (place == converters.size()) {
        converters.add(factory.get());
      }
      return converters.get(place);
    }
  }

  /** Has all the fields that the table declares. Those that are not read are null. */
  private static final class Struct implements Converter {
    private final Schema declared;
    private final Converter[] converters;
    private final @Nullable Object[] fields;
    private final List<@Nullable Object> result;
    private @Nullable Vector source;
    private int[] positions = {};

    Struct(Schema declared, Function<Type, Converter> factory) {
      this.declared = declared;
      this.converters =
          declared.columns().stream().map(Column::type).map(factory).toArray(Converter[]::new);
      this.fields = new Object[declared.size()];
      this.result = Arrays.asList(fields);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Object convert(Vector vector, int row) {
      if (vector != source) {
        source = vector;
        positions =
            vector.type().children().columns().stream()
                .mapToInt(field -> declared.indexOf(field.name()))
                .toArray();
        Arrays.fill(fields, null);
      }
      for (int i = 0; i < positions.length; i++) {
        fields[positions[i]] =
            converters[positions[i]].convertOrNull(((NestedVector) vector).child(i), row);
      }
      return result;
    }
  }
}
