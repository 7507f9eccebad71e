package io.pixelsdb.pixels.local.spark;

import io.pixelsdb.pixels.local.worker.Results;
import io.pixelsdb.pixels.local.worker.Session;
import io.pixelsdb.pixels.local.worker.Worker;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import scala.Function0;
import scala.Option;

/**
 * Runs Spark SQL in this JVM. Spark takes its settings from system properties.
 *
 * <p>It reads Spark's internal rows. External ones hold {@code java.sql} dates, which lack days of
 * the proleptic calendar, and the setting that changes this also changes pushed-down filters.
 */
public final class SparkSqlSession implements Session {
  private static final long MAX_COLLECTED_ROWS = 10_000;

  private final SparkSession spark = SparkSession.builder().enableHiveSupport().getOrCreate();

  private SparkSqlSession() {}

  public static void main(String[] arguments) throws IOException {
    Worker.serve(SparkSqlSession::new);
  }

  @Override
  public void connect() {
    // Spark would otherwise load its metastore client during the first statement.
    spark.sql("SHOW DATABASES");
  }

  @Override
  public void run(String sql, Results results) throws IOException {
    Dataset<Row> query = spark.sql(sql);
    if (query.schema().fields().length == 0) {
      return;
    }
    QueryExecution execution = query.queryExecution();
    RowConverter converter =
        new RowConverter(query.schema(), spark.conf().get("spark.sql.session.timeZone"));
    results.columns(List.of(query.columns()));
    if (query.isLocal() || hasFewRows(execution)) {
      // Only collecting lets a LIMIT stop before it has opened every partition.
      for (InternalRow row : execute(execution, () -> execution.executedPlan().executeCollect())) {
        results.row(converter.convert(row));
      }
    } else {
      try (Spool spool = new Spool()) {
        int partitionCount = execute(execution, () -> spool.fill(execution.toRdd(), converter));
        spool.drain(partitionCount, results);
      }
    }
  }

  private static boolean hasFewRows(QueryExecution execution) {
    Option<Object> maxRows = execution.analyzed().maxRows();
    return maxRows.isDefined() && (Long) maxRows.get() <= MAX_COLLECTED_ROWS;
  }

  /** Runs an action as a Dataset would, which gives the session's settings to its tasks. */
  private static <T> T execute(QueryExecution execution, Function0<T> action) {
    return SQLExecution.withNewExecutionId(execution, Option.apply("collect"), action);
  }
}
