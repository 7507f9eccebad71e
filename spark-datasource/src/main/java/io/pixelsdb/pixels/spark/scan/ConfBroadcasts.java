package io.pixelsdb.pixels.spark.scan;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Broadcasts Hadoop configurations for scans. Serializing one takes longer than the tasks of a
 * small query do, so a session's scans share a broadcast for as long as their settings are equal.
 */
final class ConfBroadcasts {
  private record Sent(
      Map<String, String> settings,
      ClassLoader loader,
      Broadcast<SerializableConfiguration> broadcast) {}

  /** Soft, since a class loader may refer to its session, which would then never be collected. */
  private static final Map<SparkSession, SoftReference<Sent>> LATEST =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ConfBroadcasts() {}

  /** No one may change the configuration afterwards. */
  @SuppressWarnings("ReferenceEquality")
  static Broadcast<SerializableConfiguration> of(SparkSession session, Configuration conf) {
    Map<String, String> settings = new HashMap<>();
    for (Map.Entry<String, String> entry : conf) {
      settings.put(entry.getKey(), entry.getValue());
    }
    // These differ by table, and reach tasks in the scan's description.
    settings.remove(SourceOptions.TABLE_NAME);
    settings.remove(SourceOptions.TABLE_SCHEMA);
    SoftReference<Sent> latest = LATEST.get(session);
    Sent sent = latest == null ? null : latest.get();
    if (sent == null || sent.loader != conf.getClassLoader() || !sent.settings.equals(settings)) {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
      sent =
          new Sent(
              settings,
              conf.getClassLoader(),
              context.broadcast(new SerializableConfiguration(conf)));
      LATEST.put(session, new SoftReference<>(sent));
    }
    return sent.broadcast;
  }
}
