package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation$;
import org.apache.spark.sql.execution.datasources.ResolveSQLOnFile;
import org.apache.spark.sql.types.StructType;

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

  /**
   * Whether Spark is resolving a path in SQL. It would give up on a directory whose files all lie
   * in the folders of a UNION, before this rule has listed them.
   */
  static boolean infersLater(SparkSession session) {
    return Sessions.hasExtension(session)
        && StackWalker.getInstance()
            .walk(frames ->
                frames.anyMatch(
                    frame -> frame.getClassName().startsWith(ResolveSQLOnFile.class.getName())));
  }

  private LogicalPlan resolve(LogicalPlan node) {
    if (!(node instanceof LogicalRelation relation
        && !relation.isStreaming()
        && relation.relation() instanceof HadoopFsRelation files
        && files.fileFormat() instanceof PixelsFileFormat
        && files.location() instanceof InMemoryFileIndex listing)) {
      return node;
    }
    Map<String, String> options = Scalas.toMap(files.options());
    PathFileIndex index = new PathFileIndex(session, listing, options);
    boolean lacksColumns = files.schema().isEmpty();
    HadoopFsRelation mended =
        new HadoopFsRelation(
            index,
            files.partitionSchema(),
            lacksColumns ? columnsOf(index, options) : files.dataSchema(),
            files.bucketSpec(),
            files.fileFormat(),
            files.options(),
            session);
    return lacksColumns
        ? LogicalRelation$.MODULE$.apply(mended, /* isStreaming= */ false)
        : CaseClasses.copy(relation, Map.of("relation", mended));
  }

  private StructType columnsOf(PathFileIndex index, Map<String, String> options) {
    return Scalas.toOptional(
            SchemaInference.infer(
                Scalas.toList(index.allFiles()), new SourceOptions(session, options)))
        .orElseThrow(() ->
            Scalas.raise(
                new AnalysisException(
                    "UNABLE_TO_INFER_SCHEMA",
                    Scalas.toScala(
                        Map.of("format", "Pixels at " + index.rootPaths().mkString(", "))))));
  }
}
