package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files of a directory make up a table. */
class FilesIT extends Contract {
  private static final String SCHEMA = "struct<id:int>";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsTheSubdirectoriesOfAUnion(boolean isPartitioned) throws IOException {
    createNumbers(2);
    create(HIVE, "(id INT)" + (isPartitioned ? " PARTITIONED BY (p INT)" : ""), HIVES_OWN_MOVE);
    String insert = "INSERT INTO t " + (isPartitioned ? "PARTITION (p=1) " : "");
    HIVE.run(
        insert
            + "SELECT id FROM numbers WHERE id = 1 UNION ALL SELECT id FROM numbers WHERE id = 2");
    HIVE.run(insert + "VALUES (3)");

    assertThat(DataFiles.under(directory("t")).toString()).contains("HIVE_UNION_SUBDIR_");
    assertRowsOnEveryPath("SELECT id FROM t", "1", "2", "3");
    HIVE.with("hive.execution.engine=mr", () -> assertRows(HIVE, "SELECT sum(id) FROM t", "6"));
    SPARK.run(insert.replace("INTO", "OVERWRITE") + "VALUES (4)");
    assertRows("SELECT id FROM t", "4");
  }

  @EveryVersion
  @Test
  void passesOverWhatIsNotDataAndNamesACutFile() throws IOException {
    create(HIVE, "(id INT)");
    Path table = directory("t");
    DataFiles.write(table.resolve("000000_0"), SCHEMA, DataFiles.row(1));
    Files.createFile(table.resolve("000001_0"));
    DataFiles.write(table.resolve("000002_0"), SCHEMA);
    Files.writeString(table.resolve("_SUCCESS"), "done");
    Files.writeString(table.resolve(".gone.crc"), "crc");
    DataFiles.write(table.resolve(".hive-staging_1/-ext-10000/000000_0"), SCHEMA, DataFiles.row(2));
    // What a killed Spark job leaves.
    DataFiles.write(table.resolve(".pixels-staging-1/part-00000.pxl"), SCHEMA, DataFiles.row(3));
    assertRowsOnEveryPath("SELECT * FROM t", "1");

    byte[] whole = Files.readAllBytes(table.resolve("000000_0"));
    Files.write(table.resolve("cut_off"), Arrays.copyOf(whole, whole.length - 20));
    assertRefused("SELECT * FROM t", "cut_off");
    assertRefused("SELECT count(*) FROM t", "cut_off");
    SPARK.with(
        "spark.sql.files.ignoreCorruptFiles=true", () -> assertRows(SPARK, "SELECT * FROM t", "1"));
  }

  @Test
  void namesAFileOfAnotherFormat() throws IOException {
    createNumbers(100);
    create(HIVE, "(id INT)");
    HIVE.run(
        "LOAD DATA LOCAL INPATH "
            + SqlText.literal(outside("numbers").toString())
            + " INTO TABLE t");

    assertRefused("SELECT * FROM t", "rows.txt", "Pixels");
  }

  @Test
  void readsTheCurrentContentOfAReplacedFile() throws IOException {
    create(HIVE, "(id INT) PARTITIONED BY (p INT)", HIVES_OWN_MOVE);
    String sameNames = "hive.output.file.extension=.pxl";
    HIVE.with(sameNames, () -> HIVE.run("INSERT INTO t PARTITION (p) VALUES (1, 1), (2, 2)"));
    assertRowsOnEveryPath("SELECT * FROM t", "1|1", "2|2");
    List<Path> before = DataFiles.under(directory("t"));

    HIVE.with(sameNames, () -> HIVE.run("INSERT OVERWRITE TABLE t PARTITION (p=2) VALUES (3)"));

    assertThat(DataFiles.under(directory("t"))).isEqualTo(before);
    assertRowsOnEveryPath("SELECT * FROM t", "1|1", "3|2");
  }

  @Test
  void refusesTheDirectoriesOfTransactions() throws IOException {
    create(HIVE, "(id INT)");
    DataFiles.write(directory("t").resolve("base_0000001/000000_0"), SCHEMA, DataFiles.row(1));
    DataFiles.write(
        directory("t").resolve("delta_0000002_0000002_0000/000000_0"), SCHEMA, DataFiles.row(2));

    assertRefused("SELECT * FROM t", "transactional");
  }

  /** Only the sink's log tells the files of a failed attempt from those of the next. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusesTheDirectoryOfAStreamsPathSink(boolean isPartitioned) throws IOException {
    create(HIVE, "(id INT)" + (isPartitioned ? " PARTITIONED BY (p INT)" : ""));
    SPARK.run("INSERT INTO t " + (isPartitioned ? "PARTITION (p=1) " : "") + "VALUES (1)");
    Files.createDirectory(directory("t").resolve("_spark_metadata"));

    assertRefused("SELECT * FROM t", "Spark stream");
    HIVE.with(
        "hive.execution.engine=mr", () -> HIVE.refuses("SELECT sum(id) FROM t", "Spark stream"));
  }

  @Test
  void sparkRefusesATransactionalTable() {
    create(HIVE, "(id INT)");
    // This metastore has no transaction tables, so only a change of properties can mark one.
    HIVE.run(
        "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='FALSE')",
        "ALTER TABLE t UNSET TBLPROPERTIES ('TRANSLATED_TO_EXTERNAL')");
    SPARK.run(
        "ALTER TABLE t SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')");

    for (String statement :
        List.of("SELECT * FROM t", "INSERT INTO t VALUES (1)", "TRUNCATE TABLE t")) {
      SPARK.refuses(statement, "transactional table", "only Hive");
    }
  }
}
