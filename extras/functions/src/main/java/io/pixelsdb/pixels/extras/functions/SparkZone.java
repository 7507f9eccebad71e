package io.pixelsdb.pixels.extras.functions;

import io.pixelsdb.pixels.extras.common.SqlClock;
import java.time.ZoneId;
import java.util.Optional;

/** Asks Spark for the session's time zone, since it gives a Hive function no settings. */
final class SparkZone {
  private SparkZone() {}

  /** Empty unless Spark runs in this JVM. Hive's launcher may merely have its jars. */
  static Optional<ZoneId> find() {
    try {
      if (!isRunning()) {
        return Optional.empty();
      }
      Class<?> settings = load("org.apache.spark.sql.internal.SQLConf");
      Object current = settings.getMethod("get").invoke(null);
      return Optional.of(
          SqlClock.sparkZone((String) settings.getMethod("sessionLocalTimeZone").invoke(current)));
    } catch (ClassNotFoundException withoutSparkSql) {
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot ask Spark for the session's time zone", e);
    }
  }

  private static boolean isRunning() throws ReflectiveOperationException {
    try {
      return load("org.apache.spark.SparkEnv").getMethod("get").invoke(null) != null;
    } catch (LinkageError onlySomeJars) {
      return false;
    }
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
  }
}
