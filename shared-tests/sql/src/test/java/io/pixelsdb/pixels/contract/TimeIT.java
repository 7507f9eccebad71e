package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineVersion;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Dates and timestamps. Both engines run in New York. */
class TimeIT extends Contract {
  private static final String IN_TOKYO = "spark.sql.session.timeZone=Asia/Tokyo";

  @Test
  void showsTheWallClockOfHiveInEveryZone() {
    create(HIVE, "(id INT, ts TIMESTAMP)");
    HIVE.run("INSERT INTO t VALUES (1, '2023-06-15 09:30:00'), (2, '2023-03-12 02:30:00')");
    String[] asWritten = {"1|2023-06-15 09:30:00", "2|2023-03-12 02:30:00"};
    String[] filters = {
      "ts = TIMESTAMP '2023-06-15 09:30:00' -> 1", "ts = TIMESTAMP '2023-03-12 02:30:00' -> 2"
    };

    assertRows(HIVE, "SELECT * FROM t", asWritten);
    assertFilters(filters);
    // New York skips the hour, so no instant has that wall clock.
    assertRows(SPARK, "SELECT * FROM t", "1|2023-06-15 09:30:00", "2|2023-03-12 03:30:00");
    assertRows(SPARK, "SELECT id FROM t WHERE ts = TIMESTAMP '2023-03-12 03:30:00'", "2");
    SPARK.with(
        IN_TOKYO,
        () -> {
          assertRows(SPARK, "SELECT * FROM t", asWritten);
          assertRows(SPARK, "SELECT id, ts FROM t WHERE _metadata.file_size > 0", asWritten);
          assertFilters(ReadPath.of(SPARK), "id", filters);
        });
    try (Engine tokyo =
        SharedWarehouse.WAREHOUSE.start(
            SharedWarehouse.HIVE_OPTIONS.withTimeZone(ZoneId.of("Asia/Tokyo")))) {
      assertThat(
              tokyo.query(
                  "SELECT ts FROM " + database + ".t WHERE ts > TIMESTAMP '2023-03-12 02:29:59'"))
          .containsExactlyInAnyOrder(
              List.of("2023-06-15 09:30:00"), List.of("2023-03-12 02:30:00"));
    }
  }

  @EveryVersion
  @Test
  void keepsTheInstantsOfSparkInTheRepeatedHour() {
    create(SPARK, "(id INT, ts TIMESTAMP)");
    SPARK.run(
        "INSERT INTO t VALUES (1, TIMESTAMP '2023-11-05 05:30:00Z'), (2, TIMESTAMP '2023-11-05 06:30:00Z')");

    assertRows(SPARK, "SELECT id, unix_seconds(ts) FROM t", "1|1699162200", "2|1699165800");
    assertRowsOnEveryPath("SELECT * FROM t", "1|2023-11-05 01:30:00", "2|2023-11-05 01:30:00");
    assertFilters(ReadPath.of(HIVE), "id", "ts = TIMESTAMP '2023-11-05 01:30:00' -> 1 2");
    assertFilters(ReadPath.of(SPARK), "id", "ts = TIMESTAMP '2023-11-05 06:30:00Z' -> 2");
  }

  @Test
  void showsTheInstantsOfSparkInTheSqlZoneOfHive() {
    create(SPARK, "(id INT, ts TIMESTAMP)");
    SPARK.run("INSERT INTO t VALUES (1, TIMESTAMP '2023-06-15 09:30:00')");

    HIVE.with(
        "hive.local.time.zone=Asia/Tokyo",
        () -> {
          assertRows(HIVE, "SELECT ts FROM t", "2023-06-15 22:30:00");
          assertFilters(ReadPath.of(HIVE), "id", "ts = TIMESTAMP '2023-06-15 22:30:00' -> 1");
        });
  }

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void shiftsNoDayOfTheOldCalendar(Client writer) {
    // Hive 2.3 has the Julian calendar, in which ten days of October 1582 do not exist.
    String reform = HIVE.is(EngineVersion.HIVE_2_3) ? "1582-10-04" : "1582-10-10";
    List<String> days = List.of("0001-01-01", "1500-03-01", reform, "9999-12-31");
    List<String> rows =
        generate(days.size(), id -> "%d|%2$s|%2$s 12:00:00".formatted(id, days.get(id - 1)));
    createText("texts", "id INT, d STRING, ts STRING", rows);
    create(writer, "(id INT, d DATE, ts TIMESTAMP)");
    ReadPath.of(writer)
        .get(0)
        .use(() ->
            writer.run(
                "INSERT INTO t SELECT id, CAST(d AS DATE), CAST(ts AS TIMESTAMP) FROM texts"));

    assertRowsOnEveryPath("SELECT * FROM t", rows);
    assertFilters(
        "d = DATE '" + reform + "' -> 3",
        "d < DATE '1500-03-02' -> 1 2",
        "ts = TIMESTAMP '1500-03-01 12:00:00' -> 2",
        "ts > TIMESTAMP '9999-12-31 00:00:00' -> 4");
  }

  @Test
  void cutsNanosecondsOnlyWhenAsked() {
    create(HIVE, "(seen TIMESTAMP)");
    String insert = "INSERT INTO t VALUES ('1969-12-31 23:59:59.123456789')";

    HIVE.refuses(insert, "'seen'", "pixels.timestamp.truncate.nanos");
    assertRows("SELECT * FROM t");
    HIVE.with("pixels.timestamp.truncate.nanos=true", () -> HIVE.run(insert));
    assertRows("SELECT * FROM t", "1969-12-31 23:59:59.123456");
  }
}
