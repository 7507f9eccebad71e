package io.pixelsdb.pixels.cli.sql;

import io.pixelsdb.pixels.local.EngineVersion;
import java.util.Locale;

/** The engines between which the shell switches. */
enum EngineChoice {
  SPARK(EngineVersion.SPARK_4_3),
  HIVE(EngineVersion.HIVE_4_1);

  private final EngineVersion version;

  EngineChoice(EngineVersion version) {
    this.version = version;
  }

  EngineVersion version() {
    return version;
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
