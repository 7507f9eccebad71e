package io.pixelsdb.pixels.format.settings;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A setting, with one name as a table property, a Spark option, and a Hadoop or session setting.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
  private final String key;
  private final @Nullable T defaultValue;
  private final String description;
  private final String allowed;
  private final Function<String, @Nullable T> parser;

  /** The parser returns null, or throws IllegalArgumentException, for text that is not allowed. */
  Setting(
      String key,
      @Nullable T defaultValue,
      String description,
      String allowed,
      Function<String, @Nullable T> parser) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.description = description;
    this.allowed = allowed;
    this.parser = parser;
  }

  public String key() {
    return key;
  }

  public String description() {
    return description;
  }

  /**
   * Returns the value that {@code source} has for this setting, else its default, if it has one.
   *
   * @throws IllegalArgumentException if the value is not allowed
   */
  public Optional<T> find(SettingSource source) {
    String text = source.get(key);
    if (text == null) {
      return Optional.ofNullable(defaultValue);
    }
    T value;
    try {
      value = parser.apply(text.trim());
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(refusal(text), e);
    }
    if (value == null) {
      throw new IllegalArgumentException(refusal(text));
    }
    return Optional.of(value);
  }

  /** Like {@link #find}, for a setting that has a default or must be given. */
  public T get(SettingSource source) {
    return find(source)
        .orElseThrow(() -> new IllegalArgumentException(key + " must be set to " + allowed));
  }

  private String refusal(String text) {
    return key + " must be " + allowed + ", but is '" + text + "'";
  }
}
