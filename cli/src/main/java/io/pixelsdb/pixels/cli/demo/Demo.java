package io.pixelsdb.pixels.cli.demo;

import static io.pixelsdb.pixels.cli.output.ResultPrinter.seconds;

import io.pixelsdb.pixels.cli.output.ResultPrinter;
import io.pixelsdb.pixels.cli.output.TablePrinter;
import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.LocalWarehouse;
import io.pixelsdb.pixels.local.Outcome;
import io.pixelsdb.pixels.local.RowConsumer;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The steps of the demonstration, and the story that it prints. */
final class Demo {
  private static final double TPCH_SCALE = 0.05;

  /**
   * It groups by an expression: an aggregate that the scan computed itself would give Spark no
   * batches.
   */
  private static final String SALES_BY_YEAR =
      """
      SELECT year(l_shipdate) AS ship_year, count(*) AS items,
             sum(l_quantity) AS quantity, sum(l_extendedprice) AS price
      FROM lineitem
      WHERE l_returnflag = 'N'
      GROUP BY year(l_shipdate)
      ORDER BY ship_year\
      """;

  private static final String ORDER_PRIORITIES =
      """
      SELECT o_orderpriority, count(*) AS orders, sum(o_totalprice) AS price,
             max(o_orderdate) AS latest
      FROM orders
      WHERE o_orderdate >= DATE '1995-01-01'
      GROUP BY o_orderpriority
      ORDER BY o_orderpriority\
      """;

  private final PrintWriter out;
  private final long startNanos = System.nanoTime();

  Demo(PrintWriter out) {
    this.out = out;
  }

  void run(LocalWarehouse warehouse, Path dataDirectory) throws IOException {
    Engine hive = warehouse.start(EngineOptions.of(EngineVersion.HIVE_4_1));
    Engine spark = warehouse.start(EngineOptions.of(EngineVersion.SPARK_4_3));
    say("Starting a metastore, %s and %s, and generating TPC-H data.".formatted(hive, spark));
    TpchText lineitem = TpchText.generate(TpchTable.LINE_ITEM, TPCH_SCALE, dataDirectory);
    TpchText orders = TpchText.generate(TpchTable.ORDERS, TPCH_SCALE, dataDirectory);
    hive.execute(lineitem.createStatement());
    hive.execute(orders.createStatement());
    spark.awaitReady();
    say("Ready after " + elapsed() + ".");

    write(hive, lineitem, "STORED AS PIXELS");
    query(spark, SALES_BY_YEAR, hive);
    write(spark, orders, "USING pixels");
    query(hive, ORDER_PRIORITIES, spark);
    say("\nEach engine read the other's table in batches. Done in " + elapsed() + ".");
  }

  private void write(Engine writer, TpchText source, String format) {
    String table = source.table().getTableName();
    String sql = "CREATE TABLE %s %s AS SELECT * FROM %s".formatted(table, format, source.name());
    announce(writer + " writes " + table, sql);
    String time = seconds(writer.execute(sql).elapsed());
    say(String.format(Locale.ROOT, "%,d rows written in %s", source.rowCount(), time));
  }

  private void query(Engine reader, String sql, Engine writer) {
    announce(reader + " queries it", sql);
    List<List<@Nullable String>> rows = new ArrayList<>();
    Outcome outcome;
    try (ResultPrinter table = new TablePrinter(out)) {
      outcome = reader.execute(sql, keeping(rows, table));
    }
    say(ResultPrinter.summary(outcome));
    say("Its plan: " + String.join(", ", ScanPlan.vectorizationEvidence(reader, sql)));

    List<List<@Nullable String>> writersRows = new ArrayList<>();
    Outcome check = writer.execute(sql, writersRows::add);
    if (rows.isEmpty() || !rows.equals(writersRows)) {
      throw new IllegalStateException(
          "%s answers %s, but %s answers %s".formatted(reader, rows, writer, writersRows));
    }
    say(writer + " gives the same " + ResultPrinter.summary(check));
  }

  private static RowConsumer keeping(List<List<@Nullable String>> rows, RowConsumer next) {
    return new RowConsumer() {
      @Override
      public void columns(List<String> names) {
        next.columns(names);
      }

      @Override
      public void row(List<@Nullable String> values) {
        rows.add(values);
        next.row(values);
      }
    };
  }

  private void announce(String title, String sql) {
    say("\n== " + title + "\n\n" + sql.indent(4));
  }

  private void say(String text) {
    out.println(text);
    out.flush();
  }

  private String elapsed() {
    return seconds(Duration.ofNanos(System.nanoTime() - startNanos));
  }
}
