package io.pixelsdb.pixels.format.settings;

import org.jspecify.annotations.Nullable;

/** Where settings come from: {@code map::get}, {@code configuration::get} and the like. */
@FunctionalInterface
public interface SettingSource {
  /** Leaves every setting at its default. */
  SettingSource DEFAULTS = key -> null;

  @Nullable String get(String key);

  /** Returns a source that asks {@code fallback} for what this one lacks. */
  default SettingSource orElse(SettingSource fallback) {
    return key -> {
      String value = get(key);
      return value != null ? value : fallback.get(key);
    };
  }
}
