package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sessions that lack the extension, or have it twice. */
public final class ExtensionContract extends MetastoreContract {
  private static final String ADVICE = "spark.sql.extensions=" + Sparks.PIXELS;

  @Test
  void withoutItNoPlaceholderIsMade() {
    sql("CREATE TABLE model (id BIGINT) USING pixels");
    use(Sparks.withExtensions(spark, Map.of()));

    assertFailure(() -> sql("CREATE TABLE placeholder (id INT) USING pixels")).contains(ADVICE);
    assertFailure(() -> sql("CREATE TABLE placeholder USING pixels AS SELECT 1 AS id"))
        .contains(ADVICE);
    assertFailure(() -> sql("CREATE TABLE placeholder LIKE model USING pixels")).contains(ADVICE);
    assertFailure(() -> write(ids(0, 1)).saveAsTable("placeholder")).contains(ADVICE);
    assertFailure(() ->
            spark.catalog().createTable("placeholder", "pixels", ids(0, 1).schema(), Map.of()))
        .contains(ADVICE);
    assertAbsent("placeholder");
  }

  @Test
  void withoutItOtherFormatsMakeTablesFromPixelsFiles() {
    use(Sparks.withExtensions(spark, Map.of()));
    write(ids(0, 2)).save(path("t"));

    read().load(path("t")).write().format("parquet").saveAsTable("converted");
    sql("CREATE TABLE converted_by_sql USING parquet AS SELECT * FROM pixels.`" + path("t") + "`");

    assertThat(sql("TABLE converted UNION ALL TABLE converted_by_sql"))
        .containsExactly("0|0", "0|0", "1|1", "1|1");
  }

  @Test
  void withoutItATableGoesThroughTheSerDe() {
    String row = "1.50BD, 'żółw', DATE '2024-02-29', TIMESTAMP '2024-02-29 12:00:00.123456'";
    String text = "1.50|żółw|2024-02-29|2024-02-29 12:00:00.123456";
    sql(
        "CREATE TABLE by_serde (id INT, d DECIMAL(5,2), s STRING, day DATE, ts TIMESTAMP, p INT) USING pixels PARTITIONED BY (p)");
    sql("INSERT INTO by_serde VALUES (1, " + row + ", 1)");
    use(Sparks.withExtensions(spark, Map.of()));

    sql(
        "INSERT INTO by_serde PARTITION (p = 2) VALUES (2, "
            + row
            + "), (3, NULL, NULL, NULL, NULL)");
    assertFailure(() -> write(ids(0, 1)).mode("overwrite").saveAsTable("by_serde"))
        .contains(ADVICE);

    assertThat(plan(spark.table("by_serde"))).contains("Scan hive");
    assertBothRead("by_serde", "1|" + text + "|1", "2|" + text + "|2", "3|null|null|null|null|2");
    assertThat(sql("SELECT s FROM by_serde WHERE id = 2")).containsExactly("żółw");
  }

  @Test
  void loadingItTwiceIsHarmless() throws Exception {
    use(Sparks.withExtensions(spark, Map.of(), Sparks.PIXELS, Sparks.PIXELS));

    assertEachHookWorks("twice");
  }
}
