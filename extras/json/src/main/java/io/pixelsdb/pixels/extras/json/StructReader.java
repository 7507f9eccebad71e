package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Reads an object as a row or a struct, matching names in any case. */
final class StructReader extends ValueReader {
  private static final int MAX_SPELLINGS = 10_000;
  private static final Field SKIPPED = new Field(-1, null);

  private final int width;
  private final Map<String, Field> byLowerCaseName = new HashMap<>();

  /** The keys met so far, which saves changing their case in each line. */
  private final Map<String, Field> bySpelling = new HashMap<>();

  private long objectCount;

  StructReader(StructObjectInspector type, IntPredicate isNeeded, Scalars scalars) {
    super(type);
    List<? extends StructField> fields = type.getAllStructFieldRefs();
    width = fields.size();
    for (int i = 0; i < width; i++) {
      if (isNeeded.test(i)) {
        byLowerCaseName.put(
            fields.get(i).getFieldName().toLowerCase(Locale.ROOT),
            new Field(i, ValueReader.of(fields.get(i).getFieldObjectInspector(), scalars)));
      }
    }
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    expect(parser, JsonToken.START_OBJECT);
    @Nullable Object[] values = new Object[width];
    objectCount++;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Field field = field(name);
      parser.nextToken();
      if (field.reader == null) {
        parser.skipChildren();
      } else if (field.lastObject == objectCount) {
        throw collision();
      } else {
        field.lastObject = objectCount;
        values[field.position] = field.reader.readOrNull(line);
      }
    }
    return Arrays.asList(values);
  }

  private Field field(String name) {
    Field field = bySpelling.get(name);
    if (field == null) {
      field = byLowerCaseName.getOrDefault(name.toLowerCase(Locale.ROOT), SKIPPED);
      if (bySpelling.size() < MAX_SPELLINGS) {
        bySpelling.put(name, field);
      }
    }
    return field;
  }

  private static final class Field {
    final int position;
    final @Nullable ValueReader reader;

    /** The number of the last object that had it. */
    long lastObject;

    Field(int position, @Nullable ValueReader reader) {
      this.position = position;
      this.reader = reader;
    }
  }
}
