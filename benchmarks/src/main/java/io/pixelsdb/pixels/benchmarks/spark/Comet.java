package io.pixelsdb.pixels.benchmarks.spark;

import io.pixelsdb.pixels.benchmarks.data.Format;
import io.pixelsdb.pixels.benchmarks.data.Query;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Apache DataFusion Comet, which runs Spark's plans on Parquet in native code. */
final class Comet {
  private static final String SWITCH = "spark.comet.enabled";

  /** What its guide asks for. It is switched on only in the sessions of its own contenders. */
  static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry("spark.plugins", "org.apache.spark.CometPlugin"),
          Map.entry(
              "spark.shuffle.manager",
              "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager"),
          Map.entry("spark.memory.offHeap.enabled", "true"),
          Map.entry("spark.memory.offHeap.size", "4g"),
          Map.entry(SWITCH, "false"));

  static final List<Format> FORMATS =
      List.of(
          new Format("Comet snappy", "parquet", Format.PARQUET_SNAPPY.options()),
          new Format("Comet plain", "parquet", Format.PARQUET_PLAIN.options()));

  private static final Pattern SPARKS_OWN_OPERATOR =
      Pattern.compile("(?m)[-) ] ?(FileScan|Filter|Project|HashAggregate|Sort|Exchange)\\b[ (]");

  private Comet() {}

  /** Switches it on, and fails if it leaves any operator of these queries to Spark. */
  static void enable(Contender contender, List<Query> queries) {
    contender.session().conf().set(SWITCH, true);
    for (Query query : queries) {
      Dataset<Row> rows = contender.session().sql(query.sql());
      String plan = rows.queryExecution().executedPlan().toString();
      if (!plan.contains("CometNativeScan") || SPARKS_OWN_OPERATOR.matcher(plan).find()) {
        throw new IllegalStateException("Comet does not run all of " + query.name() + ":\n" + plan);
      }
    }
  }
}
