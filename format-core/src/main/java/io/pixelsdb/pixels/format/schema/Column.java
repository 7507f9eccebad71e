package io.pixelsdb.pixels.format.schema;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.regex.Pattern;

/** A name and a type. */
@AutoValue
public abstract class Column implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  Column() {}

  public static Column of(String name, Type type) {
    return new AutoValue_Column(name, type);
  }

  /** The error for a column whose type, as an engine spells it, has no place in a file. */
  public static IllegalArgumentException cannotStore(String name, Object type) {
    return new IllegalArgumentException(
        "Column '" + name + "' has type " + type + ", which Pixels cannot store");
  }

  public abstract String name();

  public abstract Type type();

  final String quotedName() {
    return PLAIN_NAME.matcher(name()).matches() ? name() : "`" + name().replace("`", "``") + "`";
  }

  @Override
  public final String toString() {
    return quotedName() + " " + type();
  }
}
