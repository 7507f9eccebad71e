package io.pixelsdb.pixels.cli.text;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
    return switch (value) {
      case BigDecimal decimal -> decimal.toPlainString();
      case LocalDateTime wallClock -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(wallClock);
      case LocalTime time -> TIME.format(time);
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      case double[] elements ->
          Arrays.stream(elements).mapToObj(ValueText::of).collect(joining(",", "[", "]"));
      default -> value.toString();
    };
  }
}
