package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/**
 * Reads a type without parts. A value means the same with or without quotes, and as a map's key.
 */
abstract class ScalarReader extends ValueReader {
  ScalarReader(ObjectInspector type) {
    super(type);
  }

  /** Converts the text of a string, number, boolean or key. */
  abstract Object parse(String text) throws MisfitException;

  /** A subclass may add a faster way for the usual token. */
  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      throw misfit(parser);
    }
    return parse(parser.getText());
  }
}
