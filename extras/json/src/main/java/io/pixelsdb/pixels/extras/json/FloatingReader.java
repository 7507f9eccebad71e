package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.io.FloatWritable;

/** Reads the nearest FLOAT or DOUBLE, but turns no other number into zero or infinity. */
final class FloatingReader extends NumberReader {
  private final boolean isFloat;

  FloatingReader(PrimitiveObjectInspector type) {
    super(type);
    isFloat = type.getPrimitiveCategory() == PrimitiveCategory.FLOAT;
  }

  @Override
  Object read(Line line) throws IOException {
    JsonParser parser = line.parser;
    JsonToken token = parser.currentToken();
    if (token.isNumeric()) {
      double value = isFloat ? parser.getFloatValue() : parser.getDoubleValue();
      if (value != 0 && Double.isFinite(value)) {
        return toWritable(value);
      }
    }
    return super.read(line);
  }

  @Override
  Object parse(String text) throws MisfitException {
    switch (text) {
      case "NaN":
        return toWritable(Double.NaN);
      case "Infinity":
      case "+Infinity":
        return toWritable(Double.POSITIVE_INFINITY);
      case "-Infinity":
        return toWritable(Double.NEGATIVE_INFINITY);
      default:
        boolean isZero = exactly(text).signum() == 0;
        double value = isFloat ? Float.parseFloat(text) : Double.parseDouble(text);
        if (Double.isInfinite(value) || (value == 0) != isZero) {
          throw outOfRange(text);
        }
        return toWritable(value);
    }
  }

  private Object toWritable(double value) {
    return isFloat ? new FloatWritable((float) value) : new DoubleWritable(value);
  }
}
