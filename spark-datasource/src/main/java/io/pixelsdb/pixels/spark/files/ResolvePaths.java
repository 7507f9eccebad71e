package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** Puts a {@link PathFileIndex} on paths that Spark lists without asking us, as it does in SQL. */
public final class ResolvePaths extends Rule<LogicalPlan> {
  private final SparkSession session;

  public ResolvePaths(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(Scalas.rule(this::resolve));
  }

  private LogicalPlan resolve(LogicalPlan node) {
    if (!(node instanceof LogicalRelation relation
        && !relation.isStreaming()
        && relation.relation() instanceof HadoopFsRelation files
        && files.fileFormat() instanceof PixelsFileFormat
        && files.location() instanceof InMemoryFileIndex listing)) {
      return node;
    }
    HadoopFsRelation mended =
        new HadoopFsRelation(
            new PathFileIndex(session, listing, Scalas.toMap(files.options())),
            files.partitionSchema(),
            files.dataSchema(),
            files.bucketSpec(),
            files.fileFormat(),
            files.options(),
            session);
    return CaseClasses.copy(relation, Map.of("relation", mended));
  }
}
