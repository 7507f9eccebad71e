package io.pixelsdb.pixels.hive.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.table.UnfinishedTables;
import io.pixelsdb.pixels.format.read.ReadSchema;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.hive.job.JobScan;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import io.pixelsdb.pixels.hive.values.SqlTimeZone;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.sarg.ConvertAstToSearchArg;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.jspecify.annotations.Nullable;

/** Builds the scan that a Hive query wants. */
public final class HiveScan {

  private HiveScan() {}

  /** Returns the scan for files or directories of one table; empty in a job that is not Hive's. */
  public static Optional<JobScan> of(Configuration job, Path... paths) {
    // Initializing Utilities takes JVM flags that a plain MapReduce job does not have.
    MapWork work = job.getBoolean(Utilities.HAS_MAP_WORK, false) ? Utilities.getMapWork(job) : null;
    PartitionDesc partition = work == null ? null : closest(HivePlans.partitions(work), paths[0]);
    // A job's settings mix those of all its tables, so the plan comes first.
    SettingSource table =
        partition != null
            ? partition.getTableDesc().getProperties()::getProperty
            : key -> unescape(job.get(key));
    HiveColumns columns = partition != null ? HiveColumns.ofTable(table) : HiveColumns.ofJob(table);
    Schema schema = columns.schema();
    if (schema.size() == 0) {
      return Optional.empty();
    }

    List<Integer> positions =
        (ColumnProjectionUtils.isReadAllColumns(job)
                ? IntStream.range(0, schema.size()).boxed()
                : readColumnIds(job))
            .filter(position -> position < schema.size())
            .distinct()
            .collect(toList());
    String name = table.get(HiveColumns.TABLE_NAME);
    UnfinishedTables.check(String.valueOf(name), table);
    Scan scan =
        Scan.ALL
            .as(ReadSchema.ofTable(schema, name == null ? "" : name, table))
            .select(
                Schema.of(
                    positions.stream()
                        .map(schema::column)
                        .map(usedFields(job, work, schema, paths[0])::narrow)
                        .collect(toList())))
            .inZone(SqlTimeZone.of(job));
    // Where several aliases read the same files, the job's filter is that of just one, or of none.
    boolean shared =
        partition != null
            && Arrays.stream(paths)
                .map(path -> closest(HivePlans.aliases(requireNonNull(work)), path))
                .anyMatch(aliases -> aliases == null || aliases.size() != 1);
    return Optional.of(
        new JobScan(
            shared ? scan : scan.where(filter(job, table, schema)), positions, schema.size()));
  }

  /** Hive's own method compares each number with all before it, and this runs for each file. */
  private static Stream<Integer> readColumnIds(Configuration job) {
    return Arrays.stream(job.get(ColumnProjectionUtils.READ_COLUMN_IDS_CONF_STR, "").split(",", -1))
        .filter(id -> !id.isEmpty())
        .map(Integer::valueOf);
  }

  private static UsedFields usedFields(
      Configuration job, @Nullable MapWork work, Schema schema, Path path) {
    if (work == null) {
      return UsedFields.of(
          ColumnProjectionUtils.isReadAllColumns(job)
              ? Collections.emptySet()
              : ColumnProjectionUtils.getNestedColumnPaths(job));
    }
    List<String> aliases = closest(HivePlans.aliases(work), path);
    Map<String, Operator<?>> scans = new HashMap<>(HivePlans.tableScans(work));
    scans.keySet().retainAll(aliases == null ? Collections.emptyList() : aliases);
    return UsedFields.of(scans.values(), schema);
  }

  public static boolean isVectorized(Configuration job) {
    return HivePlans.isVectorized(job) && Utilities.getVectorizedRowBatchCtx(job) != null;
  }

  private static Filter filter(Configuration job, SettingSource table, Schema schema) {
    if (!Settings.FILTER_PUSHDOWN.get(table.orElse(job::get))) {
      return Filter.TRUE;
    }
    String expression = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
    if (expression != null) {
      return new ExpressionFilters(schema)
          .translate(SerializationUtilities.deserializeExpression(expression));
    }
    SearchArgument argument = ConvertAstToSearchArg.createFromConf(job);
    return argument == null ? Filter.TRUE : new SearchArgumentFilters(schema, argument).translate();
  }

  /** The value for the path or its nearest ancestor, with or without scheme and authority. */
  private static <T> @Nullable T closest(Map<Path, T> byDirectory, Path path) {
    for (Path directory = path; directory != null; directory = directory.getParent()) {
      T value =
          byDirectory.getOrDefault(
              directory, byDirectory.get(Path.getPathWithoutSchemeAndAuthority(directory)));
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** Hive copies table properties into a job with Java's escapes. */
  @SuppressWarnings("deprecation") // Hive 2.3 has no commons-text.
  private static @Nullable String unescape(@Nullable String text) {
    return org.apache.commons.lang3.StringEscapeUtils.unescapeJava(text);
  }
}
