package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Sets Hive's decimals from vectors. */
final class Decimals {
  private Decimals() {}

  static void set(HiveDecimalWritable target, Vector source, int row) {
    int scale = source.type().scale();
    if (source instanceof LongVector) {
      target.setFromLongAndScale(((LongVector) source).values()[row], scale);
      return;
    }
    WideDecimalVector wide = (WideDecimalVector) source;
    // Hive cannot negate the smallest long.
    if (wide.fitsLong(row) && wide.low()[row] != Long.MIN_VALUE) {
      target.setFromLongAndScale(wide.low()[row], scale);
    } else {
      target.set(HiveDecimal.create(wide.decimal(row)));
    }
  }
}
