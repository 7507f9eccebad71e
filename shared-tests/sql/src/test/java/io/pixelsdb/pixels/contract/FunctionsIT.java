package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The engines' zone is New York's. */
class FunctionsIT extends ExtrasContract {
  private static final String SORTED =
      " FROM (SELECT * FROM events DISTRIBUTE BY who SORT BY who, position) sorted";

  @BeforeAll
  static void register() {
    registerFunctions();
  }

  @Test
  @EveryVersion
  void scalarFunctionsTakeColumnsAndNulls() {
    createText(
        "pairs",
        "a STRING, b STRING",
        List.of("1969-12-31 18:59:59.5|1900-01-01", "2024-07-01|NULL", "NULL|NULL"));

    assertRows(
        "SELECT max_date(a, b, NULL), min_date(a, b), unix_liberal_timestamp(a), ilike(a, '2_24%')"
            + " FROM (SELECT * FROM pairs DISTRIBUTE BY a) shuffled",
        "1969-12-31 18:59:59.5|1900-01-01|-1|false",
        "2024-07-01|2024-07-01|1719806400|true",
        "NULL|NULL|NULL|NULL");
    assertRefused("SELECT max_date(a, 'soon') FROM pairs", "max_date: 'soon' is no date");
  }

  @Test
  @EveryVersion
  void tableFunctionsFollowRuns() {
    createEvents();

    assertRows(
        "SELECT intervals(who, seen) AS (g, i)" + SORTED, "a|1", "a|3600", "NULL|NULL", "b|-86400");
    assertRows(
        "SELECT first_n(who, position, 1) AS (g, v)" + SORTED, "a|1", "b|4", "NULL|6", "c|8");
  }

  @Test
  void intervalsKeepTheKindOfANumber() {
    createEvents();

    assertRows(
        "SELECT intervals(who, price) AS (g, i)" + SORTED,
        "a|-199.98",
        "a|100.00",
        "NULL|0.00",
        "b|NULL");
    assertRows(
        "SELECT intervals(who, position + 9007199254740992L) AS (g, i)" + SORTED,
        "a|1",
        "a|1",
        "NULL|1",
        "b|1");
    assertRefused("SELECT intervals(who, who) AS (g, i)" + SORTED, "intervals: '", "is no date");
    assertRows("SELECT first_n(who, seen, NULL) AS (g, v)" + SORTED);
  }

  @Test
  void hiveRefusesToDropTheSort() {
    createEvents();

    HIVE.with(
        "hive.remove.orderby.in.subquery=true",
        () ->
            HIVE.refuses(
                "SELECT first_n(who, seen, 1) AS (g, v)" + SORTED,
                "SET hive.remove.orderby.in.subquery=false"));
  }

  @Test
  void scalarFunctionsTakeConstants() {
    assertRows(
        "SELECT max_date('2024-02-29', '2024-02-29 00:00:00'), max_date('2024-2-9', '2024-10-01'),"
            + " min_date('2024-01-01 10:00:00', '2024-01-01T12:00:00Z'), max_date(NULL),"
            + " max_date(DATE '1500-03-01', DATE '1499-01-01'),"
            + " min_date(TIMESTAMP '2024-01-01 10:00:00', '2025-01-01'),"
            + " unix_liberal_timestamp(NULL), ilike('ÉCOLE', 'é%e'), ilike('a', NULL)",
        "2024-02-29|2024-10-01|2024-01-01T12:00:00Z|NULL|1500-03-01|2024-01-01 10:00:00|NULL|true|NULL");
    assertRefused("SELECT unix_liberal_timestamp('2023-02-29')", "'2023-02-29' is no date");
    assertRefused("SELECT min_date(1)", "must be a string, date or timestamp");
    assertThat(SPARK.output("DESCRIBE FUNCTION ilike")).contains("catalyst");
  }

  @Test
  void theZoneIsTheSessions() {
    createText("days", "d STRING", List.of("1970-01-02"));
    String query =
        "SELECT max(unix_liberal_timestamp(d)), unix_liberal_timestamp('1970-01-02') FROM days";

    HIVE.with("hive.local.time.zone=Asia/Tokyo", () -> assertRows(HIVE, query, "54000|54000"));
    SPARK.with(
        "spark.sql.session.timeZone=Asia/Tokyo", () -> assertRows(SPARK, query, "54000|54000"));
  }

  /** The clocks went forward between a's second and third event. */
  private void createEvents() {
    createText(
        "events",
        "position INT, who STRING, seen STRING, price DECIMAL(4,2)",
        List.of(
            "3|a|2024-03-10 03:00:01|0.01",
            "5|b|1969-12-30|NULL",
            "7|NULL|2024-01-01|1",
            "1|a|2024-03-10 01:00:00.9|99.99",
            "8|c|2024-01-01|1",
            "4|b|1969-12-31|1",
            "6|NULL|NULL|1",
            "2|a|2024-03-10 01:00:01|-99.99"));
  }
}
