package io.pixelsdb.pixels.hive.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/** Asks about a plan by reflection, where releases differ in a method's name or return type. */
final class HivePlans {
  private HivePlans() {}

  @SuppressWarnings("unchecked")
  static Map<Path, PartitionDesc> partitions(MapWork work) {
    return (Map<Path, PartitionDesc>) get(work, "getPathToPartitionInfo");
  }

  @SuppressWarnings("unchecked")
  static Map<Path, List<String>> aliases(MapWork work) {
    return (Map<Path, List<String>>) get(work, "getPathToAliases");
  }

  @SuppressWarnings("unchecked")
  static Map<String, Operator<?>> tableScans(MapWork work) {
    return (Map<String, Operator<?>>) get(work, "getAliasToWork");
  }

  /** The keys of a grouping, and the arguments of its aggregates. */
  @SuppressWarnings("unchecked")
  static List<ExprNodeDesc> groupingInputs(GroupByDesc grouping) {
    List<ExprNodeDesc> inputs = new ArrayList<>((List<ExprNodeDesc>) get(grouping, "getKeys"));
    for (Object aggregate : (List<?>) get(grouping, "getAggregators")) {
      inputs.addAll((List<ExprNodeDesc>) get(aggregate, "getParameters"));
    }
    return inputs;
  }

  static boolean isVectorized(Configuration job) {
    // Hive 3.1 renamed the method.
    for (String name : Arrays.asList("getIsVectorized", "getUseVectorizedInputFileFormat")) {
      try {
        return (Boolean) Utilities.class.getMethod(name, Configuration.class).invoke(null, job);
      } catch (NoSuchMethodException e) {
        // Try the older name.
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Cannot ask Hive whether the scan is vectorized", e);
      }
    }
    throw new LinkageError("This version of Hive does not say whether a scan is vectorized");
  }

  private static Object get(Object part, String getter) {
    try {
      return part.getClass().getMethod(getter).invoke(part);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call " + getter + " on this version of Hive", e);
    }
  }
}
