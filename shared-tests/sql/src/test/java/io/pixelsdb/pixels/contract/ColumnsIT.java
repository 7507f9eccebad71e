package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the columns of a table find those of its files, as the table changes. */
class ColumnsIT extends Contract {
  @Test
  void widensTypes() {
    create(HIVE, "(id INT, d DECIMAL(4,1), f FLOAT, c CHAR(3), v VARCHAR(3))");
    HIVE.run("INSERT INTO t VALUES (1, 7.5, 0.5, 'a', 'b')");
    SPARK.run("INSERT INTO t VALUES (2, -0.3, 1.5, 'c', 'd')");
    HIVE.run(
        "ALTER TABLE t CHANGE id id BIGINT",
        "ALTER TABLE t CHANGE d d DECIMAL(22,3)",
        "ALTER TABLE t CHANGE f f DOUBLE",
        "ALTER TABLE t CHANGE c c VARCHAR(5)",
        "ALTER TABLE t CHANGE v v STRING");

    assertRowsOnEveryPath("SELECT * FROM t", "1|7.500|0.5|a|b", "2|-0.300|1.5|c|d");
    assertFilters("d = 7.5 -> 1", "d < 0 -> 2", "c = 'c' -> 2", "id < 3000000000 -> 1 2");
  }

  @ParameterizedTest
  @EnumSource
  void storesTheDeclaredTypesAndSettings(Client writer) throws IOException {
    create(writer, "(d DECIMAL(19,2), c CHAR(3), v VARCHAR(4))", "'pixels.row.index.stride'='64'");
    writer.run("INSERT INTO t VALUES (1.5, 'a', 'b')");

    try (PixelsReader file = PixelsReader.open(DataFiles.under(directory("t")).get(0))) {
      assertThat(file.schema())
          .isEqualTo(Schema.parse("struct<d:decimal(19,2),c:char(3),v:varchar(4)>"));
      assertThat(file.metadata().pixelStride()).isEqualTo(64);
    }
  }

  @Test
  void aNameMayHaveWhatJavaEscapes() {
    create(HIVE, "(id INT, `größe \"x\"` INT)");
    HIVE.run("INSERT INTO t VALUES (1, 2)");

    assertRowsOnEveryPath("SELECT * FROM t", "1|2");
  }

  @Test
  void refusesATypeThatIsNoWidening() throws IOException {
    create(HIVE, "(amount INT)");
    DataFiles.write(directory("t").resolve("wide.pxl"), "struct<amount:bigint>", DataFiles.row(1L));

    assertRefused("SELECT * FROM t", "wide.pxl", "amount", "bigint", " int");
  }

  @Test
  void matchesByNameInAnyCaseAndElseByPosition() throws IOException {
    create(HIVE, "(id INT, city STRING)");
    Path table = directory("t");
    DataFiles.write(table.resolve("a"), "struct<_col0:int,_col1:string>", DataFiles.row(1, "Oslo"));
    DataFiles.write(table.resolve("b"), "struct<city:string,id:int>", DataFiles.row("Rome", 2));
    DataFiles.write(table.resolve("c"), "struct<ID:int,City:string>", DataFiles.row(3, "Bern"));
    DataFiles.write(table.resolve("d"), "struct<id:int>", DataFiles.row(4));

    assertRowsOnEveryPath("SELECT * FROM t", "1|Oslo", "2|Rome", "3|Bern", "4|NULL");
    assertFilters(
        "city = 'Oslo' -> 1", "city = 'Rome' -> 2", "city < 'C' -> 3", "city IS NULL -> 4");
  }

  @Test
  void showsHiveTheMixedCaseColumnsOfSpark() {
    SPARK.run(
        "CREATE TABLE t (OrderID INT) USING pixels PARTITIONED BY (ShipMode STRING)",
        "INSERT INTO t VALUES (1, 'Air'), (2, 'Air')");
    HIVE.run("INSERT INTO t PARTITION (shipmode='Air') VALUES (3)");
    SPARK.run("INSERT INTO t PARTITION (SHIPMODE='Air') VALUES (4)");

    assertRows("SELECT * FROM t WHERE orderid > 1 AND shipmode = 'Air'", "2|Air", "3|Air", "4|Air");
    assertRows(HIVE, "SHOW PARTITIONS t", "shipmode=Air");
  }

  @Test
  void refusesAFileWithOneNameInTwoCases() throws IOException {
    create(HIVE, "(qty INT)");
    DataFiles.write(directory("t").resolve("both"), "struct<Qty:int,qty:int>", DataFiles.row(1, 2));

    assertRefused("SELECT * FROM t", "both 'Qty' and 'qty'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsTheValuesOfARenamedColumn(boolean isPartitioned) {
    create(SPARK, "(id INT, city STRING)" + (isPartitioned ? " PARTITIONED BY (p INT)" : ""));
    String insert = "INSERT INTO t " + (isPartitioned ? "PARTITION (p=1) " : "") + "VALUES ";
    HIVE.run(insert + "(1, 'Oslo')");
    SPARK.run(insert + "(2, 'Rome')");
    HIVE.run("ALTER TABLE t CHANGE city town STRING");
    SPARK.run(insert + "(3, 'Bern')");

    assertRows("SELECT id, town FROM t", "1|Oslo", "2|Rome", "3|Bern");
    assertFilters("town > 'C' -> 1 2", "town IS NULL ->");
  }

  @ParameterizedTest
  @EnumSource
  void keepsTheValuesOfAColumnRenamedAfterCreationFromAQuery(Client creator) {
    creator.run("CREATE TABLE t STORED AS PIXELS AS SELECT 1 AS id, 'Oslo' AS city");
    HIVE.run("ALTER TABLE t CHANGE city town STRING", "ALTER TABLE t ADD COLUMNS (zip STRING)");

    assertRows("SELECT * FROM t", "1|Oslo|NULL");
  }

  @Test
  void asksWhenARenameCannotBeToldFromAMove() {
    create(SPARK, "(a STRING, b STRING)");
    SPARK.run("INSERT INTO t VALUES ('first', 'second')");
    HIVE.run("ALTER TABLE t CHANGE b b STRING FIRST");

    assertRefused("SELECT * FROM t", "'a'", "'b'", "pixels.column.renames");
    HIVE.run("ALTER TABLE t SET TBLPROPERTIES ('pixels.column.renames'='none')");
    assertRowsOnEveryPath("SELECT a, b FROM t", "first|second");
    SPARK.run("ALTER TABLE t SET TBLPROPERTIES ('pixels.column.renames'='position')");
    assertRows("SELECT a, b FROM t", "second|first");
  }

  @Test
  void asksAboutARenameInAFileFromElsewhere() throws IOException {
    create(HIVE, "(id INT, town STRING)");
    DataFiles.write(
        directory("t").resolve("old"), "struct<id:int,city:string>", DataFiles.row(1, "Oslo"));

    assertRefused("SELECT * FROM t", "'city'", "'town'", "pixels.column.renames");
    HIVE.run("ALTER TABLE t SET TBLPROPERTIES ('pixels.column.renames'='city:town')");
    assertRows("SELECT * FROM t", "1|Oslo");
  }

  @EveryVersion
  @Test
  void addsColumnsFromEitherEngine() {
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");
    SPARK.run("INSERT INTO t PARTITION (p=1) VALUES (1)");
    announcePartitions(SPARK);
    forEachMetastore(HIVE, "ALTER TABLE t ADD COLUMNS (a STRING)");
    HIVE.run("INSERT INTO t PARTITION (p=1) VALUES (2, 'a')");
    forEachMetastore(SPARK, "ALTER TABLE t ADD COLUMNS (b DATE)");
    SPARK.run("INSERT INTO t PARTITION (p=1) VALUES (3, 'b', DATE '2024-02-29')");

    assertRowsOnEveryPath("SELECT * FROM t", "1|NULL|NULL|1", "2|a|NULL|1", "3|b|2024-02-29|1");
  }
}
