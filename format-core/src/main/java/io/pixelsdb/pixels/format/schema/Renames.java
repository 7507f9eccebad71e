package io.pixelsdb.pixels.format.schema;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A user's word on which columns of a table were renamed since its files were written. */
@AutoValue
public abstract class Renames implements Serializable {
  private static final long serialVersionUID = 1L;

  Renames() {}

  /** Parses {@code none}, {@code position}, or pairs such as {@code old:new,old2:new2}. */
  public static Renames parse(String text) {
    boolean positional = text.equalsIgnoreCase("position");
    Map<String, String> newNames = new LinkedHashMap<>();
    if (!positional && !text.equalsIgnoreCase("none")) {
      for (String pair : text.split(",", -1)) {
        String[] names = pair.split(":", -1);
        if (names.length != 2 || names[0].trim().isEmpty() || names[1].trim().isEmpty()) {
          throw new IllegalArgumentException("'" + pair + "' is not a pair old:new");
        }
        newNames.put(names[0].trim(), names[1].trim());
      }
    }
    return new AutoValue_Renames(positional, Collections.unmodifiableMap(newNames));
  }

  /** Those that concern the fields of the struct with this path, by their own names. */
  public final Renames within(String struct) {
    String prefix = struct + ".";
    Map<String, String> fields = new LinkedHashMap<>();
    newNames()
        .forEach((old, current) -> {
          if (Stream.of(old, current)
              .allMatch(name -> name.regionMatches(true, 0, prefix, 0, prefix.length()))) {
            fields.put(old.substring(prefix.length()), current.substring(prefix.length()));
          }
        });
    return new AutoValue_Renames(positional(), Collections.unmodifiableMap(fields));
  }

  /** Whether columns never moved, so that a position says more than a name. */
  public abstract boolean positional();

  /** The current name for each earlier one. */
  public abstract Map<String, String> newNames();
}
