package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** DDL from either engine gives a table that both can use. */
class DefinitionsIT extends Contract {
  private static void assertIsPixels(String table) {
    assertThat(HIVE.output("DESCRIBE FORMATTED " + table))
        .contains("hive.PixelsSerDe", "mapred.PixelsInputFormat", "mapred.PixelsOutputFormat");
  }

  @EveryVersion
  @ParameterizedTest
  @CsvSource({"HIVE, STORED AS PIXELS", "SPARK, stored as pixels", "SPARK, USING pixels"})
  void createsFromAQueryAndLikeAnotherTable(Client creator, String format) {
    createNumbers(2);
    creator.run(
        "CREATE TABLE t " + format + " AS SELECT id, concat('n', id) AS name FROM numbers",
        "CREATE TABLE same LIKE t",
        "INSERT INTO same SELECT * FROM t WHERE id = 2");

    for (Client reader : sharesMetastore() ? List.of(HIVE, SPARK) : List.of(creator)) {
      assertRows(reader, "SELECT id, name FROM t", "1|n1", "2|n2");
      assertRows(reader, "SELECT * FROM same", "2|n2");
      assertThat(reader.output("DESCRIBE FORMATTED same")).contains("PixelsSerDe");
    }
  }

  @ParameterizedTest
  @CsvSource({"HIVE, STORED AS PIXELS", "SPARK, STORED AS PIXELS", "SPARK, USING pixels"})
  void createsLikeATableOfAnotherFormat(Client creator, String format) {
    HIVE.run("CREATE TABLE model (id INT, c CHAR(2)) PARTITIONED BY (p INT) STORED AS ORC");
    creator.run("CREATE TABLE t LIKE model " + format);
    SPARK.run("INSERT INTO t VALUES (1, 'a', 2)");

    assertIsPixels("t");
    assertRows("SELECT * FROM t", "1|a |2");
  }

  @ParameterizedTest
  @CsvSource({
    "HIVE, PARTITIONED BY (p) STORED AS PIXELS",
    "SPARK, PARTITIONED BY (p) STORED AS PIXELS",
    "SPARK, USING pixels PARTITIONED BY (p)"
  })
  void createsAPartitionedTableFromAQuery(Client creator, String clauses) {
    createNumbers(2);
    creator.run("CREATE TABLE t " + clauses + " AS SELECT id + 10 AS p, id FROM numbers");

    assertRows("SHOW PARTITIONS t", "p=11", "p=12");
    assertRows("SELECT * FROM t", "1|11", "2|12");
  }

  @Test
  void sparkTakesTheColumnsOfALocation() throws IOException {
    DataFiles.write(outside("t").resolve("p=1/a"), "struct<id:int>", DataFiles.row(7));
    SPARK.run("CREATE TABLE t USING pixels" + location(outside("t")), "MSCK REPAIR TABLE t");

    assertRows("SELECT id, p FROM t", "7|1");
  }

  @ParameterizedTest
  @EnumSource
  void showsADefinitionThatMakesTheSameTable(Client client) {
    create(
        client.other(),
        "(id INT COMMENT 'key', v VARCHAR(3)) PARTITIONED BY (p INT)",
        "'pixels.encoding.level'='1'");
    String definition = client.output("SHOW CREATE TABLE t");
    client.run("DROP TABLE t", definition);

    assertIsPixels("t");
    assertThat(HIVE.output("SHOW CREATE TABLE t"))
        .contains(
            "`id` int COMMENT 'key'", "`v` varchar(3)", "`p` int", "'pixels.encoding.level'='1'");
  }

  @ParameterizedTest
  @EnumSource
  void truncatesRenamesAndDrops(Client client) {
    create(client.other(), "(id INT)");
    SPARK.run("INSERT INTO t VALUES (1)");
    client.run("TRUNCATE TABLE t");
    assertRows("SELECT * FROM t");

    SPARK.run("INSERT INTO t VALUES (2)");
    client.run("ALTER TABLE t RENAME TO renamed");
    assertRows("SELECT * FROM renamed", "2");

    client.run("DROP TABLE renamed");
    assertThat(directory("t")).doesNotExist();
    assertThat(directory("renamed")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource
  void leavesTheFilesOfAnExternalTable(Client client) {
    client.run("CREATE EXTERNAL TABLE t (id INT) STORED AS PIXELS" + location(outside("t")));
    SPARK.run("INSERT INTO t VALUES (1)");

    client.refuses("TRUNCATE TABLE t", "truncate");
    client.run(
        "DROP TABLE t",
        "CREATE EXTERNAL TABLE t (id INT) STORED AS PIXELS" + location(outside("t")));
    assertRows("SELECT * FROM t", "1");
  }

  @ParameterizedTest
  @EnumSource
  void readsThroughAView(Client creator) {
    create(creator, "(id INT, s STRING)");
    SPARK.run("INSERT INTO t VALUES (1, 'a'), (2, 'b')");
    creator.run("CREATE VIEW v AS SELECT s FROM " + database + ".t WHERE id > 1");

    assertRows("SELECT * FROM v", "b");
    assertThat(SPARK.output("EXPLAIN SELECT * FROM v")).contains("PixelsScan");
  }

  @EveryVersion
  @Test
  void sparkRefreshesItsCacheWhenItWrites() {
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");
    SPARK.run(
        "INSERT INTO t VALUES (1, 1)",
        "CACHE TABLE t",
        "CACHE TABLE doubled AS SELECT 2 * id FROM t");
    SPARK.run("INSERT INTO t VALUES (2, 2)");

    assertThat(SPARK.output("EXPLAIN SELECT * FROM t")).contains("InMemoryRelation");
    assertRows(SPARK, "SELECT * FROM t", "1|1", "2|2");
    assertRows(SPARK, "SELECT * FROM doubled", "2", "4");
    SPARK.run("ALTER TABLE t DROP PARTITION (p=1)");
    assertRows(SPARK, "SELECT * FROM t", "2|2");
    SPARK.run("DROP VIEW doubled", "UNCACHE TABLE t");
  }
}
