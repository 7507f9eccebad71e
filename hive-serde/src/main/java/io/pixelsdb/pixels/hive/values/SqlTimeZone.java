package io.pixelsdb.pixels.hive.values;

import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The zone in which Hive shows instants. */
public final class SqlTimeZone {
  private SqlTimeZone() {}

  public static ZoneId of(@Nullable Configuration conf) {
    String zone = conf == null ? "" : conf.getTrimmed("hive.local.time.zone", "");
    return zone.isEmpty() || zone.equalsIgnoreCase("local")
        ? ZoneId.systemDefault()
        : ZoneId.of(zone);
  }
}
