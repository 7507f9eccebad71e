package io.pixelsdb.pixels.extras.azure;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * An entity. A value is a String (also for a GUID), Integer, Long, Double, Boolean, OffsetDateTime
 * or byte[]. Readers reuse it.
 */
public final class AzureEntity implements Writable {
  static final String PARTITION_KEY = "PartitionKey";
  static final String ROW_KEY = "RowKey";
  static final String TIMESTAMP = "Timestamp";

  final Map<String, Object> values = new LinkedHashMap<>();

  /** By their names as stored. The two keys are always among them. */
  public Map<String, Object> properties() {
    return Collections.unmodifiableMap(values);
  }

  /**
   * Returns the property of this name in any case, or null.
   *
   * @throws IllegalArgumentException if there are several
   */
  public @Nullable Object get(String name) {
    String found = null;
    for (String stored : values.keySet()) {
      if (stored.equalsIgnoreCase(name)) {
        if (found != null) {
          throw new IllegalArgumentException(
              "The properties '" + found + "' and '" + stored + "' differ only in case");
        }
        found = stored;
      }
    }
    return found == null ? null : values.get(found);
  }

  /** The partition key, a slash and the row key. Neither can contain a slash. */
  public String key() {
    return values.get(PARTITION_KEY) + "/" + values.get(ROW_KEY);
  }

  /** As the service writes it. */
  static String text(Object value) {
    if (value instanceof OffsetDateTime) {
      return ((OffsetDateTime) value).toInstant().toString();
    }
    return value instanceof byte[]
        ? Base64.getEncoder().encodeToString((byte[]) value)
        : value.toString();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(values.size());
    for (Map.Entry<String, Object> property : values.entrySet()) {
      Text.writeString(out, property.getKey());
      Text.writeString(out, property.getValue().getClass().getSimpleName());
      Text.writeString(out, text(property.getValue()));
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    values.clear();
    for (int left = in.readInt(); left > 0; left--) {
      values.put(Text.readString(in), parse(Text.readString(in), Text.readString(in)));
    }
  }

  private static Object parse(String className, String text) {
    switch (className) {
      case "Integer":
        return Integer.valueOf(text);
      case "Long":
        return Long.valueOf(text);
      case "Double":
        return Double.valueOf(text);
      case "Boolean":
        return Boolean.valueOf(text);
      case "OffsetDateTime":
        return OffsetDateTime.parse(text);
      case "byte[]":
        return Base64.getDecoder().decode(text);
      default:
        return text;
    }
  }

  @Override
  public String toString() {
    Map<String, String> texts = new LinkedHashMap<>();
    values.forEach((name, value) -> texts.put(name, text(value)));
    return texts.toString();
  }
}
