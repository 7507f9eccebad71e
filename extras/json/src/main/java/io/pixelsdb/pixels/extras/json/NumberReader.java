package io.pixelsdb.pixels.extras.json;

import io.pixelsdb.pixels.extras.common.Excerpt;
import java.math.BigDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

abstract class NumberReader extends ScalarReader {
  /** As in Jackson. Parsing takes time that is quadratic in the length. */
  private static final int MAX_LENGTH = 1000;

  NumberReader(ObjectInspector type) {
    super(type);
  }

  final BigDecimal exactly(String text) throws MisfitException {
    try {
      // BigDecimal takes the digits of any script.
      if (text.length() <= MAX_LENGTH && text.chars().allMatch(c -> c < 0x80)) {
        return new BigDecimal(text.trim());
      }
    } catch (NumberFormatException e) {
      // Reported below.
    }
    throw misfit(quote(text), "it is not a number");
  }

  final MisfitException outOfRange(String text) {
    return misfit(Excerpt.of(text), "it is out of range");
  }
}
