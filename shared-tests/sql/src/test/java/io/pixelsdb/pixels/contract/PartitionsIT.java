package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partitions mean the same to both engines, whichever made them. */
class PartitionsIT extends Contract {
  private static final String COLUMNS = "(id INT) PARTITIONED BY (p INT)";

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void overwritesOnlyThePartitionsThatGetRows(Client writer) {
    createNumbers(4);
    create(writer, "(id INT) PARTITIONED BY (d DATE, p INT)");
    writer.run(
        "INSERT INTO t PARTITION (d='2024-01-01', p) SELECT id, id % 2 FROM numbers",
        "INSERT OVERWRITE TABLE t PARTITION (d, p) SELECT id + 10, DATE '2024-01-01', id FROM numbers WHERE id < 3");
    announcePartitions(writer);
    writer.other().run("INSERT INTO t PARTITION (d='2024-01-01', p=2) VALUES (5)");

    assertRows("SHOW PARTITIONS t", "d=2024-01-01/p=0", "d=2024-01-01/p=1", "d=2024-01-01/p=2");
    assertRowsOnEveryPath(
        "SELECT id, p FROM t WHERE d = DATE '2024-01-01'", "2|0", "4|0", "11|1", "12|2", "5|2");
    assertRows("SELECT * FROM t WHERE p = 1", "11|2024-01-01|1");
  }

  @ParameterizedTest
  @EnumSource
  void overwritesANamedPartitionEvenWithNoRows(Client writer) {
    createNumbers(1);
    create(writer, COLUMNS);
    SPARK.run("INSERT INTO t VALUES (1, 1), (2, 2)");
    writer.run(
        "INSERT OVERWRITE TABLE t PARTITION (p=1) IF NOT EXISTS SELECT 9",
        "INSERT OVERWRITE TABLE t PARTITION (p=2) SELECT id FROM numbers WHERE id > 5");

    assertRows("SELECT * FROM t", "1|1");
    assertRows("SHOW PARTITIONS t", "p=1", "p=2");
  }

  @Test
  void givesAwkwardValuesOneDirectoryEach() throws IOException {
    create(HIVE, "(id INT) PARTITIONED BY (p STRING)");
    String insert =
        "INSERT INTO t PARTITION (p) VALUES (1, '2025-02-01 07:15'), (2, 'eu/west'), (3, ''), (4, NULL), (5, '50% é')";
    // When it sorts by partition, Hive fails on '' beside NULL, whatever the format.
    HIVE.with("hive.optimize.sort.dynamic.partition.threshold=-1", () -> HIVE.run(insert));
    SPARK.run(insert);

    assertThat(DataFiles.names(directory("t")))
        .containsExactly(
            "p=2025-02-01 07%3A15", "p=50%25 é", "p=__HIVE_DEFAULT_PARTITION__", "p=eu%2Fwest");
    assertThat(HIVE.rows("SHOW PARTITIONS t")).hasSize(4);
    assertFilters("p = '2025-02-01 07:15' -> 1 1", "p = 'eu/west' -> 2 2", "p = '50% é' -> 5 5");
    assertRows(SPARK, "SELECT id FROM t WHERE p IS NULL", "3", "3", "4", "4");
    // In a STRING column of any format, Hive shows that partition by its name.
    assertRows(HIVE, "SELECT id FROM t WHERE p = '__HIVE_DEFAULT_PARTITION__'", "3", "3", "4", "4");
  }

  @Test
  void givesTypedValuesOneDirectoryEach() {
    create(HIVE, "(id INT) PARTITIONED BY (n INT, b BOOLEAN, d DECIMAL(4,2), c CHAR(3))");
    String insert = "INSERT INTO t PARTITION (n, b, d, c) VALUES (1, 7, true, 1.50, 'a')";
    HIVE.run(insert);
    SPARK.run(insert);

    assertRows("SELECT id FROM t WHERE n = 7 AND b AND d = 1.5 AND c = 'a'", "1", "1");
    SPARK.run("INSERT OVERWRITE t PARTITION (n='07', b=true, d=1.5, c='a') VALUES (2)");
    assertRows("SELECT * FROM t", "2|7|true|1.50|a  ");
    assertThat(HIVE.rows("SHOW PARTITIONS t")).hasSize(1);
  }

  @EveryVersion
  @Test
  void sparkOverwritesAPartitionWhoseValueIsSpelledOtherwise() throws IOException {
    create(SPARK, COLUMNS);
    DataFiles.write(directory("t").resolve("p=07/file"), "struct<id:int>", DataFiles.row(1));
    SPARK.run("MSCK REPAIR TABLE t", "INSERT OVERWRITE t VALUES (2, 7)");

    assertRows(SPARK, "SELECT * FROM t", "2|7");
    assertThat(DataFiles.names(directory("t"))).containsExactly("p=07");
  }

  @ParameterizedTest
  @EnumSource
  void addsRenamesTruncatesDropsAndRepairs(Client client) throws IOException {
    create(client.other(), COLUMNS);
    client.run("ALTER TABLE t ADD PARTITION (p=1)" + location(outside("one")));
    SPARK.run("INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 4)");
    DataFiles.write(directory("t").resolve("p=5/file"), "struct<id:int>", DataFiles.row(5));
    client.run(
        "ALTER TABLE t DROP PARTITION (p=2)",
        "TRUNCATE TABLE t PARTITION (p=3)",
        "MSCK REPAIR TABLE t",
        "ALTER TABLE t PARTITION (p=4) RENAME TO PARTITION (p=40)");

    assertThat(DataFiles.under(outside("one"))).hasSize(1);
    assertRows("SHOW PARTITIONS t", "p=1", "p=3", "p=40", "p=5");
    assertRows("SELECT * FROM t", "1|1", "4|40", "5|5");
  }

  @Test
  void aNameThatIsNoPartitionColumnChoosesNoPartition() {
    create(HIVE, "(id INT) PARTITIONED BY (p INT, q INT)");
    SPARK.run("INSERT INTO t VALUES (1, 1, 1), (2, 1, 2), (3, 2, 1)");

    for (String partition : List.of("(typo=1)", "(id=1)", "(p=1, typo=2)")) {
      String name = partition.contains("id") ? "id" : "typo";
      SPARK.refuses("TRUNCATE TABLE t PARTITION " + partition, name);
      SPARK.refuses("INSERT OVERWRITE t PARTITION " + partition + " VALUES (9)");
      SPARK.refuses("ALTER TABLE t DROP PARTITION " + partition, name);
    }

    assertRows("SELECT * FROM t", "1|1|1", "2|1|2", "3|2|1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET"})
  void readsPartitionsOfOtherFormatsAndPlaces(String format) {
    HIVE.run(
        "CREATE TABLE t " + COLUMNS + " STORED AS " + format,
        "INSERT INTO t PARTITION (p=1) VALUES (1)");
    // Hive lets a table leave ORC, for any format, only so.
    HIVE.with(
        "hive.exec.schema.evolution=false", () -> HIVE.run("ALTER TABLE t SET FILEFORMAT PIXELS"));
    HIVE.run(
        "ALTER TABLE t ADD PARTITION (p=2)" + location(outside("two")),
        "INSERT INTO t PARTITION (p=2) VALUES (2)");
    SPARK.run("INSERT INTO t VALUES (3, 2)");

    assertRowsOnEveryPath("SELECT * FROM t", "1|1", "2|2", "3|2");
    assertRows("SELECT id FROM t WHERE p = 1", "1");
    assertRows(
        SPARK, "SELECT p, max(id), count(*) FROM t WHERE id < 3 GROUP BY p", "1|1|1", "2|2|1");
    SPARK.refuses("INSERT INTO t VALUES (4, 1), (4, 2)", "p=1", "another format");
    SPARK.run("INSERT OVERWRITE t VALUES (5, 1)");
    assertRows("SELECT * FROM t", "5|1", "2|2", "3|2");
  }

  /** Here Spark reads through the SerDe, with the classes of Hive 2.3. */
  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "ORC", "PARQUET"})
  void readsPixelsPartitionsOfATableInAnotherFormat(String format) {
    create(HIVE, "(id INT, s STRING) PARTITIONED BY (p INT)");
    SPARK.run("INSERT INTO t VALUES (1, 'pixels', 1)");
    HIVE.run(
        "ALTER TABLE t SET FILEFORMAT " + format,
        "ALTER TABLE t ADD COLUMNS (n INT)",
        "INSERT INTO t PARTITION (p=2) VALUES (2, 'other', 7)");

    // Spark's own readers of ORC and Parquet take every partition to be in the table's format.
    SPARK.with(
        "spark.sql.hive.convertMetastoreOrc=false spark.sql.hive.convertMetastoreParquet=false",
        () -> {
          assertRows("SELECT * FROM t", "1|pixels|NULL|1", "2|other|7|2");
          assertRows("SELECT s FROM t WHERE id = 1", "pixels");
        });
    for (String isVectorized : List.of("true", "false")) {
      HIVE.with(
          "hive.vectorized.execution.enabled=" + isVectorized,
          () -> assertRows(HIVE, "SELECT max(s), sum(id), count(n) FROM t", "pixels|3|1"));
    }
  }

  /** Hive keeps the columns that the table had with each partition, and CASCADE is optional. */
  @EveryVersion
  @Test
  void hiveReadsAnOldPartitionAsTheCurrentColumns() throws IOException {
    create(HIVE, COLUMNS);
    HIVE.run(
        "ALTER TABLE t ADD PARTITION (p=1)",
        "ALTER TABLE t CHANGE id id BIGINT",
        "ALTER TABLE t ADD COLUMNS (s STRING)");
    DataFiles.write(directory("t").resolve("p=1/old"), "struct<id:int>", DataFiles.row(1));
    DataFiles.write(
        directory("t").resolve("p=1/new"),
        "struct<id:bigint,s:string>",
        DataFiles.row(1L << 40, "a"));

    String[] rows = {"1|NULL|1", "1099511627776|a|1"};
    ReadPath.of(HIVE).forEach(path -> path.use(() -> assertRows(HIVE, "SELECT * FROM t", rows)));
    HIVE.with(
        "hive.vectorized.execution.enabled=false hive.fetch.task.conversion=none",
        () -> assertRows(HIVE, "SELECT * FROM t", rows));
  }

  /** The other partition holds a file that fails any query that reads it. */
  @Test
  void prunesPartitionsByFiltersAndByJoinKeys() throws IOException {
    create(HIVE, COLUMNS);
    SPARK.run(
        "INSERT INTO t SELECT id, id % 2 FROM range(1000)",
        "CREATE TABLE keys USING pixels AS SELECT * FROM VALUES (0, 'even'), (1, 'odd') AS v(p, name)");
    Files.writeString(directory("t").resolve("p=0/foreign"), "This is not a Pixels file.");

    assertRefused("SELECT * FROM t", "foreign");
    assertRows("SELECT id FROM t WHERE p = 1 AND id < 2", "1");
    String join = "SELECT count(id) FROM t JOIN keys ON t.p = keys.p WHERE name = 'odd'";
    assertRows(SPARK, join, "500");
    // Tez in local mode plans the pruning but still opens every partition, in any format.
    Files.delete(directory("t").resolve("p=0/foreign"));
    assertThat(HIVE.output("EXPLAIN " + join)).contains("Dynamic Partitioning Event Operator");
    assertRows(HIVE, join, "500");
  }

  @Test
  void hiveLimitsDynamicPartitionsAsForOrc() {
    createNumbers(5);
    create(HIVE, COLUMNS);
    Map<String, String> messages =
        Map.of(
            "hive.exec.dynamic.partition=false", "Dynamic partition is disabled",
            "hive.exec.dynamic.partition.mode=strict", "strict mode",
            "hive.exec.max.dynamic.partitions=2", "hive.exec.max.dynamic.partitions",
            "hive.exec.max.dynamic.partitions.pernode=2",
                "hive.exec.max.dynamic.partitions.pernode");

    messages.forEach((setting, message) ->
        HIVE.with(
            setting,
            () -> HIVE.refuses("INSERT INTO t PARTITION (p) SELECT id, id FROM numbers", message)));
    assertRows("SHOW PARTITIONS t");
  }
}
