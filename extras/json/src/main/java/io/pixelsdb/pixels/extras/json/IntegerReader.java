package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pixelsdb.pixels.extras.common.Excerpt;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.LongFunction;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Reads whole numbers, also where they are written as 7.0 or 1e3. */
final class IntegerReader extends NumberReader {
  private final long max;
  private final LongFunction<Object> toWritable;

  IntegerReader(ObjectInspector type, long max, LongFunction<Object> toWritable) {
    super(type);
    this.max = max;
    this.toWritable = toWritable;
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      long value = parser.getLongValue();
      if (value <= max && value >= -max - 1) {
        return toWritable.apply(value);
      }
    }
    return super.read(line);
  }

  @Override
  Object parse(String text) throws MisfitException {
    BigDecimal value = exactly(text);
    if (value.compareTo(BigDecimal.valueOf(max)) > 0
        || value.compareTo(BigDecimal.valueOf(-max - 1)) < 0) {
      throw outOfRange(text);
    }
    BigDecimal shortest = value.stripTrailingZeros();
    if (shortest.scale() > 0) {
      throw misfit(Excerpt.of(text), "it has a fraction");
    }
    return toWritable.apply(shortest.longValueExact());
  }
}
