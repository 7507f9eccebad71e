package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.jspecify.annotations.Nullable;

/** Reads an object as a map. Keys that are text become lower case. */
final class MapReader extends ValueReader {
  private final ScalarReader key;
  private final boolean hasTextKeys;
  private final ValueReader value;

  MapReader(MapObjectInspector type, Scalars scalars) {
    super(type);
    key = scalars.reader(type.getMapKeyObjectInspector());
    hasTextKeys = isText(type.getMapKeyObjectInspector());
    value = ValueReader.of(type.getMapValueObjectInspector(), scalars);
  }

  static boolean isText(ObjectInspector scalar) {
    return PrimitiveObjectInspectorUtils.getPrimitiveGrouping(
            ((PrimitiveObjectInspector) scalar).getPrimitiveCategory())
        == PrimitiveGrouping.STRING_GROUP;
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    expect(parser, JsonToken.START_OBJECT);
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Object entryKey = key.parse(hasTextKeys ? name.toLowerCase(Locale.ROOT) : name);
      int sizeBefore = entries.size();
      parser.nextToken();
      entries.put(entryKey, value.readOrNull(line));
      if (entries.size() == sizeBefore) {
        throw collision();
      }
    }
    return entries;
  }
}
