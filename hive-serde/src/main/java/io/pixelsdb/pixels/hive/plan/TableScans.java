package io.pixelsdb.pixels.hive.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;

/**
 * What a query needs of a table, for code that knows the table's name but no path. It errs towards
 * more. The plan comes first, since a job's settings may be those of another scan.
 */
public final class TableScans {
  private TableScans() {}

  /** Says, by its position, whether a column is needed. */
  public static IntPredicate neededColumns(Configuration job, String table) {
    Set<Integer> needed = new HashSet<>();
    if (!ColumnProjectionUtils.isReadAllColumns(job)) {
      needed.addAll(ColumnProjectionUtils.getReadColumnIDs(job));
    } else if (!hasPlan(job)) {
      return column -> true;
    }
    if (hasPlan(job)) {
      List<TableScanDesc> scans = scans(job, table);
      if (scans.isEmpty() || scans.stream().anyMatch(scan -> scan.getNeededColumnIDs() == null)) {
        return column -> true;
      }
      scans.forEach(scan -> needed.addAll(scan.getNeededColumnIDs()));
    }
    return needed::contains;
  }

  /** A row is needed if it passes any of these. If there are none, all rows are. */
  public static List<ExprNodeDesc> filters(Configuration job, String table) {
    List<ExprNodeDesc> filters = new ArrayList<>();
    if (hasPlan(job)) {
      scans(job, table).forEach(scan -> filters.add(scan.getFilterExpr()));
    } else if (job.get(TableScanDesc.FILTER_EXPR_CONF_STR) != null) {
      filters.add(
          SerializationUtilities.deserializeExpression(
              job.get(TableScanDesc.FILTER_EXPR_CONF_STR)));
    }
    return filters.contains(null) ? Collections.emptyList() : filters;
  }

  private static boolean hasPlan(Configuration job) {
    return job.getBoolean(Utilities.HAS_MAP_WORK, false);
  }

  /** Returns none if a join may read the table outside the job's own scans. */
  private static List<TableScanDesc> scans(Configuration job, String table) {
    MapWork work = Utilities.getMapWork(job);
    List<TableScanDesc> scans = new ArrayList<>();
    if (work == null
        || job.getBoolean("hive.auto.convert.join.use.nonstaged", false)
        || job.get(DagUtils.TEZ_MERGE_WORK_FILE_PREFIXES) != null) {
      return scans;
    }
    Map<Path, PartitionDesc> partitions = HivePlans.partitions(work);
    Set<String> aliases = new HashSet<>();
    for (Map.Entry<Path, List<String>> input : HivePlans.aliases(work).entrySet()) {
      PartitionDesc partition = partitions.get(input.getKey());
      if (partition != null && table.equals(partition.getTableName())) {
        aliases.addAll(input.getValue());
      }
    }
    Map<String, Operator<?>> roots = HivePlans.tableScans(work);
    for (String alias : aliases) {
      Operator<?> root = roots.get(alias);
      if (!(root instanceof TableScanOperator)) {
        return new ArrayList<>();
      }
      scans.add(((TableScanOperator) root).getConf());
    }
    return scans;
  }
}
