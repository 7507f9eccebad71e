package io.pixelsdb.pixels.spark.stream;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStreamStatement;
import org.apache.spark.sql.execution.streaming.ContinuousTrigger;
import scala.Function1;

/** Refuses a continuous stream into a table, before it has a checkpoint. */
public final class CheckTriggers extends Rule<LogicalPlan> {
  private CheckTriggers() {}

  /** Only a rule for hints runs early enough to see the trigger, and Spark 3 takes none. */
  public static void injectInto(SparkSessionExtensions extensions) {
    Function1<SparkSession, Rule<LogicalPlan>> builder = session -> new CheckTriggers();
    try {
      SparkSessionExtensions.class
          .getMethod("injectHintResolutionRule", Function1.class)
          .invoke(extensions, builder);
    } catch (NoSuchMethodException e) {
      // There the query fails as it starts, on casting the MicroBatchTableSink.
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Pixels does not support this version of Spark", e);
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof WriteToStreamStatement write
        && write.sink() instanceof SinkTarget target
        && write.productIterator().exists(field -> field instanceof ContinuousTrigger)) {
      throw target.needsMicroBatches();
    }
    return plan;
  }
}
