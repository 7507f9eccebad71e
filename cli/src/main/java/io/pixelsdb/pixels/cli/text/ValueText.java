package io.pixelsdb.pixels.cli.text;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text of a value, which {@link ValueParser} reads back exactly. */
public final class ValueText {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

  private ValueText() {}

  /** Null for NULL, and JSON for a nested value. */
  public static @Nullable String of(Vector vector, int row) throws IOException {
    if (vector.isNull(row)) {
      return null;
    }
    return vector instanceof NestedVector
        ? JsonLines.toJson(vector, row)
        : of(requireNonNull(vector.get(row)));
  }

  /** For one of the objects that {@link Values} lists, unless it is nested. */
  public static String of(Object value) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof Double number) {
      // The JDK's own text is not always the shortest.
      return NumberOutput.toString(number, true);
    } else if (value instanceof Float number) {
      return NumberOutput.toString(number, true);
    } else if (value instanceof LocalDateTime wallClock) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(wallClock);
    } else if (value instanceof LocalTime time) {
      return TIME.format(time);
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof double[] elements) {
      return Arrays.stream(elements).mapToObj(ValueText::of).collect(joining(",", "[", "]"));
    }
    return value.toString();
  }
}
