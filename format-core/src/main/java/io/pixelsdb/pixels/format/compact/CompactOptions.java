package io.pixelsdb.pixels.format.compact;

import com.google.auto.value.AutoValue;
import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a compaction aims for. Start from {@link #from}; each method returns a changed copy. */
@AutoValue
public abstract class CompactOptions {
  CompactOptions() {}

  /**
   * Takes the {@link Settings} for compaction, and those for writing. Where these leave the stride,
   * the codec or Bloom filters open, the merged files keep their own.
   */
  public static CompactOptions from(SettingSource settings) {
    Settings.validate(settings);
    Map<String, String> given = new HashMap<>();
    Settings.ALL.forEach(setting ->
        Optional.ofNullable(settings.get(setting.key()))
            .ifPresent(value -> given.put(setting.key(), value)));
    // Tasks need only the order that follows from it.
    given.remove(Settings.COMPACT_WORKLOAD.key());
    return new AutoValue_CompactOptions(
        given, Settings.COMPACT_WORKLOAD.find(settings), Bucketing.UNKNOWN, false);
  }

  /** The settings that were given. */
  public abstract Map<String, String> settings();

  public abstract Optional<String> workload();

  public abstract Bucketing bucketing();

  @Internal
  public abstract boolean rewritesAll();

  public final long targetBytes() {
    return Settings.COMPACT_TARGET_BYTES.get(settings()::get);
  }

  /** Says what buckets the table has, in place of what its files say. */
  public final CompactOptions withBucketing(Bucketing bucketing) {
    return new AutoValue_CompactOptions(settings(), workload(), bucketing, rewritesAll());
  }

  /**
   * Plans one merge of all files that go together, whatever their size, for a caller that sorts.
   */
  @Internal
  public final CompactOptions rewritingAll() {
    return new AutoValue_CompactOptions(settings(), workload(), bucketing(), true);
  }
}
