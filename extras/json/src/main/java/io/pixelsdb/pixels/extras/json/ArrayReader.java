package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.jspecify.annotations.Nullable;

final class ArrayReader extends ValueReader {
  private final ValueReader element;

  ArrayReader(ListObjectInspector type, Scalars scalars) {
    super(type);
    element = ValueReader.of(type.getListElementObjectInspector(), scalars);
  }

  @Override
  Object read(Line line) throws IOException {
    expect(line.parser, JsonToken.START_ARRAY);
    List<@Nullable Object> elements = new ArrayList<>();
    while (line.parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(element.readOrNull(line));
    }
    return elements;
  }
}
