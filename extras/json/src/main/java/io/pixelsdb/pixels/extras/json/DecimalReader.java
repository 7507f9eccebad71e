package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pixelsdb.pixels.extras.common.Excerpt;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** Reads decimals exactly, and never rounds. */
final class DecimalReader extends NumberReader {
  private static final int MAX_LONG_DIGITS = 18;

  private final int wholeDigits;
  private final int scale;

  DecimalReader(PrimitiveObjectInspector type) {
    super(type);
    scale = type.scale();
    wholeDigits = type.precision() - scale;
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    JsonToken token = parser.currentToken();
    if (token.isNumeric() && parser.getTextLength() <= MAX_LONG_DIGITS && !parser.isNaN()) {
      BigDecimal value = parser.getDecimalValue();
      if (value.scale() >= 0 && value.scale() <= scale && hasRoomFor(value)) {
        HiveDecimalWritable decimal = new HiveDecimalWritable();
        decimal.setFromLongAndScale(value.movePointRight(value.scale()).longValue(), value.scale());
        return decimal;
      }
    }
    return super.read(line);
  }

  @Override
  Object parse(String text) throws MisfitException {
    BigDecimal value = exactly(text).stripTrailingZeros();
    if (value.signum() != 0 && !hasRoomFor(value)) {
      throw outOfRange(text);
    } else if (value.scale() > scale) {
      throw misfit(Excerpt.of(text), "it has more than " + scale + " digits after the point");
    }
    return new HiveDecimalWritable(HiveDecimal.create(value));
  }

  private boolean hasRoomFor(BigDecimal value) {
    return (long) value.precision() - value.scale() <= wholeDigits;
  }
}
