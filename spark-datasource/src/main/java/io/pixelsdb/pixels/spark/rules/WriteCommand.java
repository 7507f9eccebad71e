package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A command that runs our code. Java cannot subclass Spark's leaf commands, so this borrows one
 * that calls back.
 */
final class WriteCommand implements CreatableRelationProvider {
  @FunctionalInterface
  interface Action {
    void run() throws IOException;
  }

  private final String target;
  private final Action action;

  private WriteCommand(String target, Action action) {
    this.target = target;
    this.action = action;
  }

  static LogicalPlan of(String target, LogicalPlan query, SaveMode mode, Action action) {
    return new SaveIntoDataSourceCommand(
        query, new WriteCommand(target, action), Scalas.toScala(Map.of()), mode);
  }

  /** Returns no relation, since the action refreshes Spark's caches itself. */
  @Override
  public @Nullable BaseRelation createRelation(
      SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> options,
      Dataset<Row> rows) {
    try {
      action.run();
      return null;
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  /** Spark 4 asks this. The write itself refuses a type, and names the column. */
  @SuppressWarnings("MissingOverride")
  public boolean supportsDataType(DataType type) {
    return true;
  }

  @Override
  public String toString() {
    return "Pixels " + target;
  }
}
