package io.pixelsdb.pixels.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A query that both Hive and Spark understand.
 *
 * @param isHeadline whether it counts in its suite's geometric mean
 */
public record Query(String name, String sql, boolean isHeadline) {
  /** Reads every value and returns none. Only Spark has a sink for that. */
  public static final String NOOP = "noop";

  /** The first 100 rows of lineitem. */
  public static final String TINY = "tiny";

  /** The first rows of lineitem, in 10,000 files of 100. */
  public static final String CRUMBS = "crumbs";

  public Kind kind() {
    return isHeadline ? Kind.HEADLINE : Kind.TIME;
  }

  /** Whether an engine's fixed cost is most of its time. */
  public boolean isBrief() {
    return name.equals("point") || sql.contains(TINY);
  }

  public static List<Query> onSmallTables() {
    return List.of(
        other("100 rows, all", "SELECT * FROM tiny"),
        other("100 rows, point", "SELECT * FROM tiny WHERE l_orderkey = 34"),
        other(
            "100 rows, grouped",
            "SELECT l_shipmode, sum(l_quantity) FROM tiny GROUP BY l_shipmode"),
        other("10,000 files, scan", "SELECT sum(l_quantity * l_tax), max(l_comment) FROM crumbs"),
        other("10,000 files, point", "SELECT * FROM crumbs WHERE l_orderkey = 400001"));
  }

  public static List<Query> onLineitem() {
    return List.of(
        headline(
            "all16",
            """
            SELECT sum(l_orderkey), sum(l_partkey), sum(l_suppkey), sum(l_linenumber), max(l_quantity),
              max(l_extendedprice), max(l_discount), max(l_tax), sum(length(l_returnflag)), sum(length(l_linestatus)),
              max(l_shipdate), max(l_commitdate), max(l_receiptdate), sum(length(l_shipinstruct)),
              sum(length(l_shipmode)), sum(length(l_comment))
            FROM lineitem\
            """),
        headline(NOOP, "SELECT * FROM lineitem"),
        headline("sum dec", "SELECT sum(l_quantity), sum(l_extendedprice) FROM lineitem"),
        headline(
            "Q6",
            """
            SELECT sum(l_extendedprice * l_discount) FROM lineitem
            WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'
              AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24\
            """),
        headline(
            "Q1",
            """
            SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
              sum(l_extendedprice * (1 - l_discount)), sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
              avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
            FROM lineitem WHERE l_shipdate <= DATE '1998-09-02'
            GROUP BY l_returnflag, l_linestatus ORDER BY l_returnflag, l_linestatus\
            """),
        headline("selective", "SELECT * FROM lineitem WHERE l_suppkey = 1234"),
        headline("like", "SELECT count(*) FROM lineitem WHERE l_comment LIKE '%special%'"),
        other("sum int", "SELECT sum(l_partkey), sum(l_suppkey) FROM lineitem"),
        other("point", "SELECT * FROM lineitem WHERE l_orderkey = 4000001"),
        other("stats", "SELECT count(*), min(l_orderkey), max(l_shipdate) FROM lineitem"));
  }

  public static List<Query> onEvents() {
    return List.of(
        headline(
            "all12",
            """
            SELECT sum(event_id), max(at), sum(user_id), sum(length(kind)), sum(length(country)), count(is_mobile),
              sum(latency), max(score), max(amount), sum(status), sum(length(url)), sum(length(message))
            FROM events\
            """),
        headline(NOOP, "SELECT * FROM events"),
        headline("sums", "SELECT sum(amount), sum(latency) FROM events"),
        headline(
            "filtered",
            "SELECT sum(amount), count(*) FROM events WHERE latency > 150 AND is_mobile AND kind IN ('purchase', 'click')"),
        headline(
            "grouped",
            """
            SELECT country, kind, count(*), avg(latency), sum(amount), max(score) FROM events
            WHERE status < 500 GROUP BY country, kind\
            """),
        headline("selective", "SELECT * FROM events WHERE user_id = 654"),
        headline("like", "SELECT count(*) FROM events WHERE message LIKE '%termo%sure%'"),
        other(
            "many groups",
            "SELECT count(*), max(n) FROM (SELECT user_id, count(*) AS n FROM events GROUP BY user_id) users"),
        other("point", "SELECT * FROM events WHERE event_id = 1234567"));
  }

  /**
   * The generator's own text of the queries. The 15th has its view as a common table expression,
   * and the 6th plain decimals.
   */
  public static List<Query> tpch() throws IOException {
    List<Query> queries = new ArrayList<>();
    for (int number = 1; number <= 22; number++) {
      String text =
          Resources.toString(
              Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8);
      queries.add(
          headline(
              "Q" + number,
              text.replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                  .replace(";", "")
                  .replaceAll("decimal '([\\d.]+)'", "$1")));
    }
    return queries;
  }

  public static Query headline(String name, String sql) {
    return new Query(name, sql, true);
  }

  public static Query other(String name, String sql) {
    return new Query(name, sql, false);
  }
}
