package io.pixelsdb.pixels.format.write;

import com.google.auto.value.AutoValue;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to write a file. */
@AutoValue
public abstract class WriteOptions {
  /** Row groups of about this many rows keep a scan's memory in the processor's cache. */
  private static final int DEFAULT_ROW_GROUP_ROWS = 260_000;

  private static final long DEFAULT_ROW_GROUP_BYTES = 64 << 20;

  public static final WriteOptions DEFAULTS = from(SettingSource.DEFAULTS);

  /** Upstream's encoding levels, and ours. */
  enum Level {
    PLAIN,
    DICTIONARIES,
    RUNS,
    BY_DATA
  }

  WriteOptions() {}

  /**
   * Reads the options from {@link Settings}.
   *
   * @throws IllegalArgumentException if a value is not allowed
   */
  public static WriteOptions from(SettingSource settings) {
    Settings.validate(settings);
    int stride = Settings.PIXEL_STRIDE.get(settings).intValue();
    Optional<Long> bytes = Settings.ROW_GROUP_BYTES.find(settings);
    return new AutoValue_WriteOptions(
        stride,
        bytes.orElse(DEFAULT_ROW_GROUP_BYTES),
        bytes.isPresent() ? Layout.MAX_ROWS : DEFAULT_ROW_GROUP_ROWS,
        Settings.ENCODING_LEVEL
            .find(settings)
            .map(level -> Level.values()[level])
            .orElse(Level.BY_DATA),
        Settings.BLOOM_FILTER_COLUMNS.get(settings),
        null,
        MemoryBudget.SHARED);
  }

  abstract int pixelStride();

  abstract long rowGroupBytes();

  /** A row group ends with the pixel that reaches this many rows. */
  abstract int rowGroupRows();

  abstract Level level();

  /** Names that the schema lacks are ignored, since a session's setting serves many tables. */
  abstract List<String> bloomFilterColumns();

  abstract @Nullable String tableName();

  abstract MemoryBudget budget();

  /** Records that the file belongs to a table, which lets readers follow renames of its columns. */
  public final WriteOptions forTable(String tableName) {
    return new AutoValue_WriteOptions(
        pixelStride(),
        rowGroupBytes(),
        rowGroupRows(),
        level(),
        bloomFilterColumns(),
        tableName,
        budget());
  }

  /** Uses this budget in place of {@link MemoryBudget#SHARED}. */
  public final WriteOptions within(MemoryBudget budget) {
    return new AutoValue_WriteOptions(
        pixelStride(),
        rowGroupBytes(),
        rowGroupRows(),
        level(),
        bloomFilterColumns(),
        tableName(),
        budget);
  }
}
