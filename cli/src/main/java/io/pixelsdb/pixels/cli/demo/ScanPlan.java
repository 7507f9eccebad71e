package io.pixelsdb.pixels.cli.demo;

import io.pixelsdb.pixels.local.Engine;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds in an engine's plan the proof that a query scans in batches. */
final class ScanPlan {
  private static final Pattern HIVE =
      Pattern.compile(
          "(?s)(Execution mode: vectorized).*?Map Vectorization:.*?"
              + "(inputFileFormats: [^\n]*PixelsInputFormat)");
  private static final Pattern SPARK =
      Pattern.compile("(ColumnarToRow)\n[^\n]*?(BatchScan [^\\[\n]*)");

  private ScanPlan() {}

  /**
   * Returns the lines of the plan that prove it.
   *
   * @throws IllegalStateException if the scan goes row by row
   */
  static List<String> vectorizationEvidence(Engine engine, String query) {
    boolean isHive = engine.version().isHive();
    String plan =
        isHive ? explain(engine, "VECTORIZATION ONLY " + query) : sparkPlan(engine, query);
    Matcher evidence = (isHive ? HIVE : SPARK).matcher(plan);
    if (!evidence.find()) {
      throw new IllegalStateException(engine + " does not scan in batches. Its plan is:\n" + plan);
    }
    return List.of(evidence.group(1), evidence.group(2));
  }

  /** An adaptive plan gets its columnar steps only as it runs, so EXPLAIN would not show them. */
  private static String sparkPlan(Engine spark, String query) {
    spark.execute("SET spark.sql.adaptive.enabled=false");
    String plan = explain(spark, query);
    spark.execute("RESET spark.sql.adaptive.enabled");
    return plan;
  }

  private static String explain(Engine engine, String what) {
    return engine.query("EXPLAIN " + what).stream()
        .map(row -> row.get(0))
        .collect(Collectors.joining("\n"));
  }
}
