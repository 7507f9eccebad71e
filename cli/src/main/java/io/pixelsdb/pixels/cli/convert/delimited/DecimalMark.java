package io.pixelsdb.pixels.cli.convert.delimited;

import java.io.IOException;
import java.util.regex.Pattern;

/** Semicolons come from countries with a decimal comma, but not only from those. */
final class DecimalMark {
  private static final Pattern MARKED_NUMBER = Pattern.compile("-?\\d+[.,]\\d+");
  private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");

  private DecimalMark() {}

  /** Reads on until a number settles it, so that a late one is judged like an early one. */
  static boolean isComma(String file, RowReader reader, long headerLine) throws IOException {
    boolean hasPoint = false;
    String doubt = null;
    long count = 0;
    for (Row row = reader.next();
        row != null && !(hasPoint && count >= Sample.MAX_ROWS);
        row = reader.next()) {
      count++;
      for (int i = 0; i < row.width() && row.line() > headerLine; i++) {
        String field = row.field(i);
        boolean hasComma = field.contains(",");
        if (!(hasComma || field.contains(".")) || !MARKED_NUMBER.matcher(field).matches()) {
          continue;
        }
        if (!THOUSANDS.matcher(field).matches()) {
          if (hasComma) {
            return true;
          }
          hasPoint = true;
        } else if (doubt == null) {
          doubt = "line %d, column %d: in '%s'".formatted(row.line(), i + 1, field);
        }
      }
    }
    if (doubt != null && !hasPoint) {
      throw new IOException(
          "%s, %s the mark may group thousands. Say which mark starts a fraction with --decimal-mark"
              .formatted(file, doubt));
    }
    return !hasPoint;
  }
}
