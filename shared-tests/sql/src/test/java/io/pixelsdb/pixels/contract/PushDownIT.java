package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.SPARK;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What Spark pushes into the scan, beyond filters, gives the results and errors that Spark would.
 */
class PushDownIT extends Contract {
  private static final String COLUMNS =
      "id INT, k STRING, tiny TINYINT, big BIGINT, price DECIMAL(15,2), rate DECIMAL(12,4), small DECIMAL(4,1), x DOUBLE, note STRING, p INT";
  private static final String ANSI = "spark.sql.ansi.enabled=true";
  private static final String FACTS_ARE_LARGE =
      "spark.sql.autoBroadcastJoinThreshold=10k spark.sql.files.maxPartitionBytes=32k";

  /** The doubles are multiples of 1/4, so that their sums do not depend on the order. */
  private void fill() {
    Random random = new Random(1);
    List<String> notes = List.of("", "plain", "é🚀", "NULL");
    createText(
        "oracle",
        COLUMNS,
        generate(
            3000,
            id ->
                Stream.of(
                        id,
                        id % 11 == 0 ? "NULL" : "k" + id % 4,
                        id % 256 - 128,
                        id == 77 || id == 2077 ? Long.MAX_VALUE : id,
                        id % 13 == 0
                            ? "NULL"
                            : id % 500 == 1
                                ? "9999999999999.99"
                                : BigDecimal.valueOf(random.nextInt(), 2),
                        BigDecimal.valueOf(random.nextInt(20_000), 4),
                        "999.9",
                        id % 17 == 0 ? "NULL" : random.nextInt(999) / 4.0,
                        notes.get(id % 4),
                        id % 3)
                    .map(Object::toString)
                    .collect(joining("|"))));
    create(
        SPARK,
        "(" + COLUMNS.replace(", p INT", "") + ") PARTITIONED BY (p INT)",
        "'pixels.row.index.stride'='50'",
        "'pixels.stripe.size'='8k'",
        "'pixels.bloom.filter.columns'='id,note'");
    SPARK.run("INSERT INTO t SELECT * FROM oracle");
    announcePartitions(SPARK);
  }

  private static void assertSameAsOracle(String query) {
    List<String> expected = SPARK.rows(query.replace(" t ", " oracle "));
    ReadPath.of(SPARK)
        .forEach(
            path -> assertThat(path.rows(query)).as("%s: %s", path, query).isEqualTo(expected));
  }

  private static void assertPushed(boolean expected, String... queries) {
    for (String query : queries) {
      assertThat(SPARK.output("EXPLAIN " + query).contains("PushedAggregates"))
          .as("pushed: %s", query)
          .isEqualTo(expected);
      assertSameAsOracle(query);
    }
  }

  @EveryVersion
  @Test
  void aggregatesAreSparksOwn() {
    fill();
    SPARK.with(
        ANSI,
        () -> {
          assertPushed(
              true,
              "SELECT count(*), count(k), min(k), max(note), min(x), max(price), sum(tiny), sum(price), sum(x) FROM t ",
              "SELECT count(*), count(k), max(id), sum(price) FROM t WHERE id < 0",
              "SELECT count(*), sum(x) FROM t WHERE p = 9",
              "SELECT k, count(*) FROM t WHERE id < 0 GROUP BY k",
              "SELECT p, k, avg(price), avg(tiny), avg(x), sum(length(note)) FROM t WHERE id > 120 GROUP BY k, p",
              "SELECT tiny, sum(price * (1 - rate)), sum(price * rate + id), sum(id * 3 - tiny) FROM t WHERE note LIKE '%a%' OR x > 100 GROUP BY tiny",
              "SELECT DISTINCT p, note FROM t ");
          assertPushed(
              false,
              "SELECT avg(big) FROM t WHERE id < 77",
              "SELECT avg(small) FROM t ",
              "SELECT sum(small) FROM t ",
              "SELECT sum(price / rate) FROM t WHERE rate > 0",
              "SELECT sum(DISTINCT tiny), count(DISTINCT k) FROM t ",
              "SELECT max(p) FROM t ",
              "SELECT count(*) FROM t WHERE id % 7 = 0");
        });
  }

  @Test
  void overflowIsSparksOwnErrorOrWrapsAsInSpark() {
    fill();
    SPARK.with(
        ANSI,
        () -> {
          for (String sum :
              List.of("sum(big)", "sum(big + id)", "sum(id * 1000000)", "sum(tiny * tiny)")) {
            assertThat(SPARK.output("EXPLAIN SELECT " + sum + " FROM t"))
                .contains("PushedAggregates");
            SPARK.refuses("SELECT " + sum + " FROM oracle", "ARITHMETIC_OVERFLOW");
            SPARK.refuses("SELECT " + sum + " FROM t", "ARITHMETIC_OVERFLOW");
          }
          assertSameAsOracle("SELECT try_sum(big), sum(try_multiply(id, 1000000)) FROM t ");
          assertSameAsOracle("SELECT try_sum(big) FROM t ");
        });
    SPARK.with(
        "spark.sql.ansi.enabled=false",
        () -> {
          assertSameAsOracle("SELECT sum(big) FROM t ");
          assertSameAsOracle("SELECT k, sum(id * 1000000) FROM t GROUP BY k");
        });
  }

  @EveryVersion
  @Test
  void limitsAndLookupsKeepTheRightRows() {
    fill();
    assertThat(SPARK.rows("SELECT id FROM t WHERE id > 2990 LIMIT 7"))
        .hasSize(7)
        .allMatch(id -> Integer.parseInt(id) > 2990);
    assertSameAsOracle("SELECT id FROM t ORDER BY id DESC LIMIT 3");
    assertSameAsOracle("SELECT count(*) FROM (SELECT id FROM t LIMIT 1500) few");
    assertFilters("id IN (5, 2500, 4000) -> 5 2500", "note = 'absent' OR id = 9 -> 9");
  }

  @EveryVersion
  @Test
  void joinKeysFilterALargeScan() {
    fill();
    SPARK.run(
        "CREATE TABLE flat USING pixels AS SELECT * FROM t",
        "CREATE TABLE few USING pixels AS SELECT id, tiny FROM t WHERE id BETWEEN 130 AND 140");
    String flatJoin =
        "SELECT facts.k, count(*) FROM flat facts JOIN few ON facts.id = few.tiny WHERE few.id IN (134, 135) GROUP BY facts.k";
    String join =
        "SELECT /*+ BROADCAST(keys) */ facts.id, facts.k FROM t facts JOIN oracle keys ON facts.%s = keys.%1$s WHERE keys.id IN (6, 7, 11)";
    assertThat(SPARK.output("EXPLAIN " + flatJoin)).doesNotContain("dynamicpruning");
    SPARK.with(
        FACTS_ARE_LARGE,
        () -> {
          assertThat(SPARK.output("EXPLAIN " + flatJoin)).contains("dynamicpruning");
          assertRows(SPARK, flatJoin, "k2|1", "k3|1");
          for (String key : List.of("id", "k", "price")) {
            assertThat(SPARK.output("EXPLAIN " + join.formatted(key))).contains("dynamicpruning");
            assertSameAsOracle(join.formatted(key));
          }
        });
  }

  /** The small tables have null, repeated and unmatched keys. */
  @EveryVersion
  @Test
  void aFilterReachesALargeScanThroughAChainOfSmallTables() {
    fill();
    SPARK.run(
        "CREATE TABLE stores USING pixels AS SELECT tinyint(id % 20) AS store, int(nullif(id % 7, 3)) AS city FROM range(0, 30, 1, 1)",
        "CREATE TABLE cities USING pixels AS SELECT int(id % 5) AS city, int(nullif(id % 3, 2)) AS land FROM range(0, 8, 1, 1)",
        "CREATE TABLE lands USING pixels AS SELECT int(id % 2) AS land, id AS size FROM range(0, 4, 1, 1)");
    String chain =
        "SELECT f.id, s.city, l.size FROM t f JOIN stores s ON f.tiny = s.store JOIN cities c ON s.city = c.city JOIN lands l ON c.land = l.land WHERE l.size IN (1, 3)";
    String pair = " JOIN cities c ON s.city = c.city WHERE c.land = 1";
    String joined = "(SELECT id, city FROM t f JOIN stores ON tiny = store ";
    List<String> unreduced =
        List.of(
            "SELECT f.id, c.city FROM t f JOIN stores s ON f.tiny = s.store LEFT JOIN cities c ON s.city = c.city AND c.land = 1",
            "SELECT f.id FROM t f JOIN stores s ON f.tiny = s.store JOIN cities c ON s.city <=> c.city WHERE c.land = 1",
            "SELECT s.id FROM " + joined + "ORDER BY id, city LIMIT 25) s" + pair,
            "SELECT n FROM (SELECT city, rank() OVER (ORDER BY id) n FROM "
                + joined
                + ") j) s"
                + pair,
            "SELECT n FROM (SELECT max(city) city, count(*) n FROM "
                + joined
                + ") j GROUP BY id) s"
                + pair);
    SPARK.with(
        FACTS_ARE_LARGE,
        () -> {
          assertThat(SPARK.output("EXPLAIN " + chain))
              .contains("LeftSemi", "dynamicpruningexpression(tiny");
          assertThat(SPARK.rows(chain)).isNotEmpty();
          assertSameAsOracle(chain);
          for (String query : unreduced) {
            assertThat(SPARK.output("EXPLAIN " + query)).doesNotContain("LeftSemi");
            assertSameAsOracle(query);
          }
        });
  }
}
