package io.pixelsdb.pixels.api.spark;

import static io.pixelsdb.pixels.api.child.Child.hive;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables through the DataFrame API. */
public final class TableContract extends MetastoreContract {
  @ParameterizedTest(name = "partitioned: {0}")
  @ValueSource(booleans = {true, false})
  void saveAsTableKnowsEveryMode(boolean partitioned) {
    String table = "modes_" + partitioned;
    String[] partitions = partitioned ? new String[] {"p"} : new String[0];

    write(ids(0, 2)).partitionBy(partitions).saveAsTable(table);
    assertFailure(() -> write(ids(2, 3)).partitionBy(partitions).saveAsTable(table))
        .contains("ALREADY_EXISTS", table);
    write(ids(3, 4)).partitionBy(partitions).mode("ignore").saveAsTable(table);
    write(ids(4, 5).select("p", "id")).partitionBy(partitions).mode("append").saveAsTable(table);
    assertBothRead(table, "0|0", "1|1", "4|0");

    write(ids(5, 6).selectExpr("p", "'new' AS s", "id"))
        .partitionBy(partitions)
        .mode("overwrite")
        .saveAsTable(table);
    assertBothRead(table, partitioned ? "new|5|1" : "1|new|5");
  }

  @ParameterizedTest
  @EnumSource(names = {"Append", "Overwrite", "Ignore"})
  void saveAsTableMakesAMissingTable(SaveMode mode) {
    String table = "missing_" + mode;
    write(ids(0, 2).select("p", "id")).partitionBy("p").mode(mode).saveAsTable(table);

    assertBothRead(table, "0|0", "1|1");
  }

  @Test
  void saveAsTableLeavesAnotherTableInItsDefaultDirectory() {
    write(ids(0, 1)).saveAsTable("sibling");
    Path taken = Path.of(location("sibling")).resolveSibling("moving");
    write(ids(1, 2)).option("path", taken.toString()).saveAsTable("tenant");
    write(ids(2, 3)).option("path", path("moving")).saveAsTable("moving");

    assertFailure(() -> write(ids(3, 4)).mode("overwrite").saveAsTable("moving"))
        .contains("LOCATION_ALREADY_EXISTS");

    assertBothRead("tenant", "1|1");
    assertBothRead("moving", "2|0");
  }

  @Test
  void saveAsTableOverwritesAllOfThePathOfAMissingTable() {
    write(ids(0, 2)).partitionBy("p").save(path("t"));

    write(ids(2, 3))
        .partitionBy("p")
        .option("path", path("t"))
        .mode("overwrite")
        .saveAsTable("over_path");

    sql("MSCK REPAIR TABLE over_path");
    assertBothRead("over_path", "2|0");
    assertThat(sql("SHOW TBLPROPERTIES over_path")).noneMatch(row -> row.contains("pixels."));
  }

  @Test
  void saveAsTableOverwritesFromOneFormatToAnother() {
    ids(0, 1).write().format("parquet").saveAsTable("reformatted");
    assertFailure(() -> write(failingAt(1, ids(1, 2))).mode("overwrite").saveAsTable("reformatted"))
        .contains("bad row");
    assertThat(rows(spark.table("reformatted"))).containsExactly("0|0");

    write(ids(1, 2)).mode("overwrite").saveAsTable("reformatted");
    assertBothRead("reformatted", "1|1");

    ids(2, 3).write().format("parquet").mode("overwrite").saveAsTable("reformatted");
    assertThat(rows(spark.table("reformatted"))).containsExactly("2|0");
  }

  @Test
  void partitionCommandsKnowAColumnWithCapitals() throws IOException {
    sql(
        "CREATE TABLE capitals (id BIGINT, Place STRING) USING pixels PARTITIONED BY (Place) LOCATION 'file:"
            + path("t")
            + "'");
    file("t/place=a/file", ids(0, 1).select("id"));
    file("elsewhere/file", ids(1, 2).select("id"));
    file("t/Place=eu%2Fwest/file", ids(2, 3).select("id"));
    sql(
        "ALTER TABLE capitals ADD PARTITION (PLACE = 'a') PARTITION (Place = 'b') LOCATION '"
            + path("elsewhere")
            + "' PARTITION (place = 'gone')");
    sql("ALTER TABLE capitals ADD IF NOT EXISTS PARTITION (Place = 'a')");
    assertFailure(
            () -> sql("ALTER TABLE capitals ADD PARTITION (Place = 'new') PARTITION (Place = 'a')"))
        .contains("ALREADY_EXIST");
    assertFailure(() -> sql("ALTER TABLE capitals ADD PARTITION (Place = 'new', other = 1)"))
        .contains("other");
    assertBothRead("capitals", "0|a", "1|b");

    Files.delete(directory.resolve("t/place=gone"));
    sql("MSCK REPAIR TABLE capitals SYNC PARTITIONS");
    sql("ANALYZE TABLE capitals PARTITION (Place) COMPUTE STATISTICS");
    sql("ALTER TABLE capitals PARTITION (Place = 'a') RENAME TO PARTITION (Place = 'c')");
    sql("ALTER TABLE capitals DROP PARTITION (Place = 'b')");

    assertThat(hive("SHOW PARTITIONS capitals")).containsExactly("place=c", "place=eu%2Fwest");
    assertBothRead("capitals", "0|c", "2|eu/west");
  }

  @Test
  void anAppendIsCastAndCheckedAsAnInsertIs() {
    sql("CREATE TABLE checked (id BIGINT, code VARCHAR(2)) USING pixels");
    write(spark.sql("SELECT 'ab' AS code, 1 AS id")).mode("append").saveAsTable("checked");

    assertFailure(() ->
            write(spark.sql("SELECT 2 AS id, 'abc' AS code")).mode("append").saveAsTable("checked"))
        .containsIgnoringCase("length");
    assertFailure(() ->
            write(spark.sql("SELECT 2 AS id, 'a' AS other")).mode("append").saveAsTable("checked"))
        .contains("code");
    assertBothRead("checked", "1|ab");
  }

  @Test
  void optionsOfSaveAsTableReachTheFiles() throws IOException {
    write(ids(0, 4))
        .option("path", path("t"))
        .option("maxRecordsPerFile", 2)
        .saveAsTable("optioned");
    assertThat(dataFiles(path("t"))).hasSize(2);
    ids(0, 4)
        .write()
        .option("path", path("oracle"))
        .option("maxRecordsPerFile", 2)
        .saveAsTable("oracle");

    // An append follows the table's options, and not its own.
    write(ids(4, 7)).option("maxRecordsPerFile", 1).mode("append").saveAsTable("optioned");
    ids(4, 7).write().option("maxRecordsPerFile", 1).mode("append").saveAsTable("oracle");
    assertThat(spark.table("optioned").inputFiles())
        .hasSameSizeAs(spark.table("oracle").inputFiles());

    write(ids(7, 8)).option("path", path("t")).mode("overwrite").saveAsTable("optioned");
    assertBothRead("optioned", "7|1");
  }

  @Test
  void insertIntoAppendsAndOverwritesPartitions() {
    hive("CREATE TABLE inserted (id BIGINT) PARTITIONED BY (p INT) STORED AS PIXELS");
    Dataset<Row> held = spark.table("inserted");

    ids(0, 4).write().insertInto("inserted");
    assertThat(held.count()).isEqualTo(4);
    ids(4, 5).write().mode("overwrite").insertInto("inserted");

    assertBothRead("inserted", "1|1", "3|1", "4|0");
    assertThat(rows(held.select("id"))).containsExactly("1", "3", "4");
    assertThat(rows(held.where("_metadata.file_path LIKE '%/p=0/%'").select("id")))
        .containsExactly("4");
  }

  @Test
  void writeToCreatesATable() throws Exception {
    ids(0, 2)
        .writeTo("written_to")
        .using("pixels")
        .tableProperty("pixels.encoding.level", "0")
        .create();

    assertBothRead("written_to", "0|0", "1|1");
    assertThat(hive("SHOW TBLPROPERTIES written_to")).contains("pixels.encoding.level|0");
  }

  @Test
  void writeToChangesATableOnlyWhereItDoesForParquet() {
    List<List<Object>> outcomes = new ArrayList<>();
    for (String format : List.of("pixels", "parquet")) {
      String table = "changed_" + format;
      ids(0, 1).write().format(format).saveAsTable(table);
      outcomes.add(
          List.of(
              catchThrowable(() -> ids(1, 2).writeTo(table).append()) == null,
              catchThrowable(() -> ids(2, 3).writeTo(table).overwritePartitions()) == null,
              catchThrowable(() -> ids(3, 4).writeTo(table).using(format).replace()) == null,
              rows(spark.table(table))));
    }
    assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
  }

  @Test
  void aTableIsNotDroppedUnderTheQueryThatReplacesIt() {
    write(ids(0, 3)).partitionBy("p").saveAsTable("own_source");

    assertFailure(() ->
            write(spark.table("own_source").where("id > 0"))
                .mode("overwrite")
                .saveAsTable("own_source"))
        .contains("own_source", "being read");
    assertBothRead("own_source", "0|0", "1|1", "2|0");
  }

  @Test
  void whatHiveCouldNotReadIsRefusedBeforeAnythingIsMade() {
    assertFailure(() -> write(ids(0, 2)).bucketBy(2, "id").saveAsTable("refused"))
        .contains("bucket");
    assertFailure(() ->
            write(spark.sql("SELECT TIMESTAMP_NTZ '2020-01-01 00:00:00' AS wall"))
                .saveAsTable("refused"))
        .contains("wall", "TIMESTAMP_NTZ");
    assertFailure(() -> write(ids(0, 2)).option("pixels.stripe.size", "big").saveAsTable("refused"))
        .contains("pixels.stripe.size");

    assertAbsent("refused");
  }

  @Test
  void createTableTakesItsColumnsFromFiles() {
    write(ids(0, 2)).partitionBy("p").save(path("t"));
    spark.catalog().createTable("over_files", path("t"), "pixels");
    spark.catalog().recoverPartitions("over_files");

    assertBothRead("over_files", "0|0", "1|1");
  }

  @Test
  void aHiveTableFindsColumnsOfAnyCase() {
    write(ids(0, 3).selectExpr("id AS OrderID")).save(path("t"));
    hive(
        "CREATE EXTERNAL TABLE lower_case (orderid BIGINT) STORED AS PIXELS LOCATION 'file:"
            + path("t")
            + "'");

    assertThat(hive("SELECT orderid FROM lower_case WHERE orderid = 2")).containsExactly("2");
    assertThat(rows(spark.table("lower_case").where("orderid = 2"))).containsExactly("2");
  }

  @Test
  void bothEnginesChangeASavedTable() {
    write(ids(0, 1)).partitionBy("p").saveAsTable("shared");
    hive("ALTER TABLE shared SET TBLPROPERTIES ('owner.team' = 'sales')");
    hive("ALTER TABLE shared ADD COLUMNS (from_hive STRING) CASCADE");
    hive("INSERT INTO shared PARTITION (p = 1) VALUES (1, 'h')");
    sql("ALTER TABLE shared ADD COLUMNS (from_spark INT)");
    sql("INSERT INTO shared VALUES (2, 's', 7, 2)");

    assertBothRead("shared", "0|null|null|0", "1|h|null|1", "2|s|7|2");
    assertThat(hive("SHOW TBLPROPERTIES shared")).contains("owner.team|sales");
  }
}
