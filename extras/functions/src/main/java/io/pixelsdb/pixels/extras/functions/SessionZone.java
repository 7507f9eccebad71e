package io.pixelsdb.pixels.extras.functions;

import io.pixelsdb.pixels.extras.common.SqlClock;
import java.io.Serializable;
import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * The SQL time zone of a query. It is found when the query is compiled, and travels to the tasks
 * inside the function, since their JVMs may have another zone.
 */
final class SessionZone implements Serializable {
  private static final long serialVersionUID = 1L;

  private @Nullable String id;

  SqlClock clock() {
    if (id == null) {
      id = SparkZone.find().orElseGet(() -> SqlClock.of(hiveSettings()).zone()).getId();
    }
    return new SqlClock(ZoneId.of(id));
  }

  private static @Nullable Configuration hiveSettings() {
    SessionState session = SessionState.get();
    if (session != null) {
      return session.getConf();
    }
    MapredContext task = MapredContext.get();
    return task == null ? null : task.getJobConf();
  }
}
