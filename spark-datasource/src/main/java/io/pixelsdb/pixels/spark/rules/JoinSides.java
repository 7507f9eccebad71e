package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** What the rules for joins ask about a plan, before its relations become V2 scans. */
final class JoinSides {
  private JoinSides() {}

  /** Only a side of Pixels files is asked for its size, which may cost another source a scan. */
  static boolean isBroadcast(LogicalPlan side) {
    return side.collectLeaves().forall(JoinSides::isPixels)
        && side.stats().sizeInBytes().doubleValue()
            <= (double) side.conf().autoBroadcastJoinThreshold();
  }

  static boolean isPixels(LogicalPlan node) {
    return node instanceof LogicalRelation relation
        && relation.relation() instanceof HadoopFsRelation files
        && files.fileFormat() instanceof PixelsFileFormat;
  }
}
