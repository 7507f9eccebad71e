package io.pixelsdb.pixels.format.settings;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Renames;
import io.pixelsdb.pixels.format.schema.Schema;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of Pixels. */
public final class Settings {
  private static final Pattern SIZE =
      Pattern.compile("(\\d+) ?(?:([kmg])i?)?b?", Pattern.CASE_INSENSITIVE);
  private static final long MIB = 1 << 20;

  public static final Setting<Long> PIXEL_STRIDE =
      number(
          "pixels.row.index.stride",
          10_000L,
          1,
          1 << 20,
          "Rows in a pixel, the smallest unit that a filter skips.");

  public static final Setting<Long> ROW_GROUP_BYTES =
      size(
          "pixels.stripe.size",
          null,
          1,
          1024 * MIB,
          "Bytes in a row group, before compression. Unset: 64 MiB, or about 260,000 rows if that comes first.");

  public static final Setting<Integer> ENCODING_LEVEL =
      new Setting<>(
          "pixels.encoding.level",
          null,
          "0 stores values plainly, 1 adds dictionaries, 2 adds run-length coding. Unset: chosen for each chunk from its values.",
          "0, 1, 2, EL0, EL1 or EL2",
          text ->
              text.matches("(?i)(EL)?[012]")
                  ? Integer.valueOf(text.substring(text.length() - 1))
                  : null);

  public static final Setting<String> COMPRESSION =
      new Setting<>(
          "pixels.compression",
          "none",
          "The block codec. With one, numbers are packed too, and files have format version 2.",
          "none, lz4 or zstd",
          text -> text.matches("(?i)none|lz4|zstd") ? text.toLowerCase(Locale.ROOT) : null);

  public static final Setting<Long> BLOCK_BYTES =
      size(
          "pixels.block.size",
          null,
          512,
          Long.MAX_VALUE,
          "File system block size of new files. Unset: the file system's.");

  public static final Setting<Long> BLOCK_REPLICATION =
      number(
          "pixels.block.replication",
          null,
          1,
          Short.MAX_VALUE,
          "File system replication of new files. Unset: the file system's.");

  public static final Setting<Schema> MAPRED_OUTPUT_SCHEMA =
      new Setting<>(
          "pixels.mapred.output.schema",
          null,
          "The columns that a MapReduce job writes.",
          "a schema such as struct<id:bigint,name:string>",
          Schema::parse);

  public static final Setting<Boolean> TRUNCATE_NANOS =
      flag(
          "pixels.timestamp.truncate.nanos",
          false,
          "Round timestamps down to a microsecond when writing, instead of failing on finer ones.");

  public static final Setting<Boolean> FILTER_PUSHDOWN =
      flag("pixels.filter.pushdown", true, "Evaluate filters inside the scan.");

  public static final Setting<Boolean> AGGREGATE_PUSHDOWN =
      flag("pixels.aggregate.pushdown", true, "Compute partial aggregates inside Spark's scan.");

  public static final Setting<Boolean> HIVE_COMMIT =
      flag(
          "pixels.hive.commit",
          true,
          "End Hive 4's inserts in one step, in place of Hive's own move.");

  public static final Setting<List<String>> BLOOM_FILTER_COLUMNS =
      new Setting<>(
          "pixels.bloom.filter.columns",
          Collections.emptyList(),
          "The columns that get a Bloom filter in each row group.",
          "column names, separated by commas",
          text ->
              Pattern.compile(",")
                  .splitAsStream(text)
                  .map(String::trim)
                  .filter(name -> !name.isEmpty())
                  .collect(toList()));

  public static final Setting<Renames> COLUMN_RENAMES =
      new Setting<>(
          "pixels.column.renames",
          null,
          "Which columns were renamed, where files leave that in doubt.",
          "none, position, or pairs such as old:new,old2:new2",
          Renames::parse);

  public static final Setting<Long> COMPACT_TARGET_BYTES =
      size(
          "pixels.compact.target.size",
          256 * MIB,
          1,
          Long.MAX_VALUE,
          "Compaction merges files up to this many bytes. It leaves those that have three quarters of it.");

  public static final Setting<Long> COMPACT_GRACE_SECONDS =
      number(
          "pixels.compact.grace.seconds",
          5L,
          1,
          86_400,
          "How long compaction keeps replaced files, for queries that are running.");

  public static final Setting<String> COMPACT_WORKLOAD =
      new Setting<>(
          "pixels.compact.workload",
          null,
          "Queries, or lists of columns, for which compaction orders the columns.",
          "SQL or column names",
          text -> text.isEmpty() ? null : text);

  /** Every setting. */
  public static final List<Setting<?>> ALL =
      Collections.unmodifiableList(
          Arrays.asList(
              PIXEL_STRIDE,
              ROW_GROUP_BYTES,
              ENCODING_LEVEL,
              COMPRESSION,
              BLOCK_BYTES,
              BLOCK_REPLICATION,
              MAPRED_OUTPUT_SCHEMA,
              TRUNCATE_NANOS,
              FILTER_PUSHDOWN,
              AGGREGATE_PUSHDOWN,
              HIVE_COMMIT,
              BLOOM_FILTER_COLUMNS,
              COLUMN_RENAMES,
              COMPACT_TARGET_BYTES,
              COMPACT_GRACE_SECONDS,
              COMPACT_WORKLOAD));

  private Settings() {}

  /** Refuses, with an IllegalArgumentException, any value that its setting does not allow. */
  public static void validate(SettingSource source) {
    ALL.forEach(setting -> setting.find(source));
  }

  /** Refuses, with an IllegalArgumentException, a key that is no setting's. */
  public static void checkKeys(Collection<String> keys) {
    for (String key : keys) {
      if (ALL.stream().noneMatch(setting -> setting.key().equals(key))) {
        throw new IllegalArgumentException(
            "There is no setting '" + key + "'. docs/settings.md lists them");
      }
    }
  }

  private static Setting<Boolean> flag(String key, boolean defaultValue, String description) {
    return new Setting<>(
        key,
        defaultValue,
        description,
        "true or false",
        text -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null);
  }

  private static Setting<Long> number(
      String key, @Nullable Long defaultValue, long minimum, long maximum, String description) {
    return new Setting<>(
        key,
        defaultValue,
        description,
        "a whole number from " + minimum + " to " + maximum,
        text -> within(Long.parseLong(text), minimum, maximum));
  }

  private static Setting<Long> size(
      String key, @Nullable Long defaultValue, long minimum, long maximum, String description) {
    String range = maximum == Long.MAX_VALUE ? "at least " + minimum : minimum + " to " + maximum;
    return new Setting<>(
        key,
        defaultValue,
        description,
        "a size of " + range + " bytes, such as 67108864 or 64m",
        text -> within(parseSize(text), minimum, maximum));
  }

  private static long parseSize(String text) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      throw new IllegalArgumentException("not a size");
    }
    String unit = size.group(2);
    int power = unit == null ? 0 : "kmg".indexOf(unit.toLowerCase(Locale.ROOT)) + 1;
    return Math.multiplyExact(Long.parseLong(size.group(1)), 1L << (10 * power));
  }

  private static @Nullable Long within(long value, long minimum, long maximum) {
    return value >= minimum && value <= maximum ? value : null;
  }
}
