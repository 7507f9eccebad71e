package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;

/** Reads an object whose one key is the tag, such as <code>{"1": "text"}</code>. */
final class UnionReader extends ValueReader {
  private final List<String> tags = new ArrayList<>();
  private final List<ValueReader> members = new ArrayList<>();

  UnionReader(UnionObjectInspector type, Scalars scalars) {
    super(type);
    type.getObjectInspectors()
        .forEach(member -> {
          tags.add(Integer.toString(tags.size()));
          members.add(ValueReader.of(member, scalars));
        });
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    int tag = parser.isExpectedStartObjectToken() ? tags.indexOf(parser.nextFieldName()) : -1;
    if (tag >= 0) {
      parser.nextToken();
      Object value = members.get(tag).readOrNull(line);
      if (parser.nextToken() == JsonToken.END_OBJECT) {
        return new StandardUnion((byte) tag, value);
      }
    }
    throw misfit("the value", "it must be an object with one of the keys " + tags);
  }
}
