package io.pixelsdb.pixels.local.hive;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Brings values that Hive prints in a way of its own into the form that all engines share. */
final class HiveText {
  private static final Pattern EMPTY_FRACTION_AND_ZONE = Pattern.compile("(\\.0)?( [A-Z+-].*)?$");

  private HiveText() {}

  /** Restores the trailing zeros that Hive drops. Surplus digits stay, so that tests see them. */
  static BigDecimal decimal(String text, int scale) {
    BigDecimal value = new BigDecimal(text);
    return value.setScale(Math.max(scale, value.scale()));
  }

  static String timestamp(String text) {
    return EMPTY_FRACTION_AND_ZONE.matcher(text).replaceFirst("");
  }
}
