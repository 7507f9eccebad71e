package io.pixelsdb.pixels.format.write;

import com.google.auto.value.AutoValue;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.schema.Bucketing;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
    BY_DATA,
    /** The smallest encodings, which only version 2 has. */
    PACKED
  }

  WriteOptions() {}

  /**
   * Reads the options from {@link Settings}.
   *
   * @throws IllegalArgumentException if a value is not allowed
   */
  public static WriteOptions from(SettingSource settings) {
    Settings.validate(settings);
    Optional<Long> bytes = Settings.ROW_GROUP_BYTES.find(settings);
    String codec = Settings.COMPRESSION.get(settings).toUpperCase(Locale.ROOT);
    boolean compresses = !codec.equals("NONE");
    Set<String> bloomFilterColumns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    bloomFilterColumns.addAll(Settings.BLOOM_FILTER_COLUMNS.get(settings));
    return new AutoValue_WriteOptions.Builder()
        .pixelStride(Settings.PIXEL_STRIDE.get(settings).intValue())
        .rowGroupBytes(bytes.orElse(DEFAULT_ROW_GROUP_BYTES))
        .rowGroupRows(bytes.isPresent() ? Limits.MAX_GROUP_ROWS / 2 : DEFAULT_ROW_GROUP_ROWS)
        .level(
            Settings.ENCODING_LEVEL
                .find(settings)
                .map(level -> Level.values()[level])
                .orElse(compresses ? Level.PACKED : Level.BY_DATA))
        .codec(compresses ? BlockCodec.valueOf(codec) : null)
        .bloomFilterColumns(bloomFilterColumns)
        .bucketing(Bucketing.UNKNOWN)
        .budget(MemoryBudget.SHARED)
        .build();
  }

  abstract int pixelStride();

  abstract long rowGroupBytes();

  /** A row group ends with the pixel that reaches this many rows. */
  abstract int rowGroupRows();

  abstract Level level();

  abstract @Nullable BlockCodec codec();

  /** Names that the schema lacks are ignored, since a session's setting serves many tables. */
  abstract Set<String> bloomFilterColumns();

  abstract @Nullable String tableName();

  abstract Bucketing bucketing();

  abstract MemoryBudget budget();

  abstract Builder toBuilder();

  /** Records that the file belongs to a table, which lets readers follow renames of its columns. */
  public final WriteOptions forTable(String tableName) {
    return toBuilder().tableName(tableName).build();
  }

  /** Records what its table demands, which tells a compaction what it may merge. */
  public final WriteOptions withBucketing(Bucketing bucketing) {
    return toBuilder().bucketing(bucketing).build();
  }

  /** Uses this budget in place of {@link MemoryBudget#SHARED}. */
  public final WriteOptions within(MemoryBudget budget) {
    return toBuilder().budget(budget).build();
  }

  /** The options for the own chunks of an array, map or struct. */
  final WriteOptions forLengths() {
    return toBuilder().level(Level.RUNS).build();
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder pixelStride(int value);

    abstract Builder rowGroupBytes(long value);

    abstract Builder rowGroupRows(int value);

    abstract Builder level(Level value);

    abstract Builder codec(@Nullable BlockCodec value);

    abstract Builder bloomFilterColumns(Set<String> value);

    abstract Builder tableName(@Nullable String value);

    abstract Builder bucketing(Bucketing value);

    abstract Builder budget(MemoryBudget value);

    abstract WriteOptions build();
  }
}
