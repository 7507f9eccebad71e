package io.pixelsdb.pixels.extras.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.io.Text;

/** Reads STRING, VARCHAR and CHAR. Any other value than a string is taken as it is written. */
final class TextReader extends ScalarReader {
  private final PrimitiveCategory category;
  private final int maxLength;
  private final byte[] ascii = new byte[1024];

  TextReader(PrimitiveObjectInspector type) {
    super(type);
    category = type.getPrimitiveCategory();
    maxLength =
        category == PrimitiveCategory.STRING
            ? Integer.MAX_VALUE
            : ((BaseCharTypeInfo) type.getTypeInfo()).getLength();
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return parse(line.skipToText());
    }
    int length = parser.getTextLength();
    if (category == PrimitiveCategory.STRING && length <= ascii.length) {
      char[] chars = parser.getTextCharacters();
      int offset = parser.getTextOffset();
      int allBits = 0;
      for (int i = 0; i < length; i++) {
        allBits |= chars[offset + i];
        ascii[i] = (byte) chars[offset + i];
      }
      if (allBits < 0x80) {
        Text text = new Text();
        text.set(ascii, 0, length);
        return text;
      }
    }
    return parse(parser.getText());
  }

  @Override
  Object parse(String text) throws MisfitException {
    int characters = 0;
    for (int i = 0; i < text.length(); characters++) {
      int character = text.codePointAt(i);
      if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
        throw misfit(quote(text), "it has half of a surrogate pair, which is not Unicode");
      } else if (characters >= maxLength
          && (character != ' ' || category != PrimitiveCategory.CHAR)) {
        throw misfit(quote(text), "it is too long");
      }
      i += Character.charCount(character);
    }
    switch (category) {
      case CHAR:
        HiveCharWritable padded = new HiveCharWritable();
        padded.set(text, maxLength);
        return padded;
      case VARCHAR:
        HiveVarcharWritable bounded = new HiveVarcharWritable();
        bounded.set(text, maxLength);
        return bounded;
      default:
        return new Text(text.getBytes(UTF_8));
    }
  }
}
