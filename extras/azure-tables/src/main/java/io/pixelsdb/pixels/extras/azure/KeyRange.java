package io.pixelsdb.pixels.extras.azure;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys from one up to, but without, another. Azure orders them as Java does strings. */
final class KeyRange implements Serializable {
  private static final long serialVersionUID = 1L;

  static final KeyRange ALL = new KeyRange("", null);

  /** Keys have no control characters, so a key with this appended is the next one possible. */
  private static final String LOWEST = " ";

  final String start;
  final @Nullable String end;

  KeyRange(String start, @Nullable String end) {
    this.start = start;
    this.end = end;
  }

  static KeyRange only(String key) {
    return new KeyRange(key, after(key));
  }

  static String after(String key) {
    return key + LOWEST;
  }

  /** A key that follows all with this prefix, and few others; null if there is none. */
  static @Nullable String afterAllWith(String prefix) {
    for (int last = prefix.length() - 1; last >= 0; last--) {
      // Half of a surrogate pair cannot be sent.
      if (prefix.charAt(last) < Character.MIN_SURROGATE - 1) {
        char next = (char) (prefix.charAt(last) + 1);
        return prefix.substring(0, last) + (Character.isISOControl(next) ? '\u00A0' : next);
      }
    }
    return null;
  }

  boolean isEmpty() {
    return !endsAfter(start);
  }

  boolean isOneKey() {
    return after(start).equals(end);
  }

  boolean endsAfter(String key) {
    return end == null || end.compareTo(key) > 0;
  }

  KeyRange intersect(KeyRange other) {
    return new KeyRange(
        start.compareTo(other.start) > 0 ? start : other.start,
        end == null || !other.endsAfter(end) ? other.end : end);
  }

  /** As OData; empty for all keys. */
  String filter(String property) {
    if (isOneKey()) {
      return comparison(property, "eq", start);
    }
    List<String> bounds = new ArrayList<>();
    if (!start.isEmpty()) {
      bounds.add(bound(property, start, "ge", "gt"));
    }
    if (end != null) {
      bounds.add(bound(property, end, "lt", "le"));
    }
    return String.join(" and ", bounds);
  }

  private static String bound(String property, String key, String plain, String forPrevious) {
    return key.endsWith(LOWEST) && !key.equals(LOWEST)
        ? comparison(property, forPrevious, key.substring(0, key.length() - 1))
        : comparison(property, plain, key);
  }

  private static String comparison(String property, String operator, String key) {
    return property + " " + operator + " '" + key.replace("'", "''") + "'";
  }
}
