package io.pixelsdb.pixels.local;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a worker's values into the text that {@link RowConsumer} describes. */
final class ValueText {
  private ValueText() {}

  static @Nullable String of(@Nullable Object value) {
    return value == null ? null : text(value);
  }

  private static String text(Object value) {
    return switch (value) {
      case BigDecimal decimal -> decimal.toPlainString();
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case List<?> list -> list.stream().map(ValueText::nested).collect(joining(",", "[", "]"));
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> nested(entry.getKey()) + ":" + nested(entry.getValue()))
              .collect(joining(",", "{", "}"));
      default -> value.toString();
    };
  }

  private static String nested(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    return value instanceof String || value instanceof byte[] ? quote(text(value)) : text(value);
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        case '\t' -> quoted.append("\\t");
        default -> quoted.append(c < ' ' ? "\\u" + HexFormat.of().toHexDigits(c) : c);
      }
    }
    return quoted.append('"').toString();
  }
}
