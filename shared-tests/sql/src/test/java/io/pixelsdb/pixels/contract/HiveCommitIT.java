package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pixels commits the inserts of Hive 4, with the results that Hive's own move has. */
class HiveCommitIT extends Contract {
  private static final String UNIQUE_NAME = "00000\\d_0\\.\\w+\\.pxl";

  /** An extension of the user's gets a word before it only from the commit. */
  private static final String MARK_COMMITS = "hive.output.file.extension=.data";

  private static final String COMMITTED = "00000\\d_0\\.\\w+\\.data";

  @BeforeEach
  void needsHive4() {
    assumeTrue(sharesMetastore(), "Hive 4");
    createNumbers(2);
  }

  @EveryVersion
  @Test
  void insertsIntoOldAndNewPartitions() throws IOException {
    create(HIVE, "(id INT) PARTITIONED BY (p STRING, q INT)");

    HIVE.run(
        "INSERT INTO t PARTITION (p = 'a/b', q = 1) SELECT id FROM numbers",
        "INSERT OVERWRITE TABLE t PARTITION (p = 'a/b', q) SELECT id + 10, id FROM numbers",
        "INSERT INTO t PARTITION (p, q) SELECT id + 20, if(id = 1, 'a/b', 'c'), 1 FROM numbers");

    assertRows("SELECT * FROM t", "11|a/b|1", "21|a/b|1", "12|a/b|2", "22|c|1");
    assertThat(HIVE.output("DESCRIBE FORMATTED t PARTITION (p = 'a/b', q = 1)"))
        .containsPattern("numRows\\W+2\\b")
        .containsPattern("numFiles\\W+2\\b");
    assertThat(DataFiles.names(directory("t").resolve("p=a%2Fb/q=1")))
        .hasSize(2)
        .allMatch(name -> name.matches(UNIQUE_NAME));
    assertThat(HIVE.output("SET hive.exec.pre.hooks")).doesNotContain("pixels");
  }

  @EveryVersion
  @Test
  void theCommitNeedsNoSetUp() throws IOException {
    create(HIVE, "(id INT)");

    HIVE.with(MARK_COMMITS, () -> HIVE.run("INSERT INTO t SELECT id FROM numbers"));

    assertThat(DataFiles.names(directory("t"))).singleElement(STRING).matches(COMMITTED);
  }

  /** Each has conditional tasks, or several jobs, before its move. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "hive.execution.engine=mr hive.auto.convert.join=false hive.optimize.skewjoin=true",
        "hive.execution.engine=mr hive.auto.convert.join=false hive.merge.mapredfiles=true hive.exec.parallel=true",
        "hive.merge.tezfiles=true"
      })
  void commitsAtTheEndOfAnyPlan(String settings) throws IOException {
    create(HIVE, "(id INT) PARTITIONED BY (p INT)");
    String join = "SELECT a.id, a.id FROM numbers a JOIN numbers b ON a.id = b.id";

    HIVE.with(
        settings + " " + MARK_COMMITS,
        () ->
            HIVE.run(
                "INSERT INTO t PARTITION (p) " + join,
                "INSERT INTO t PARTITION (p) %s UNION ALL SELECT id + 10, 1 FROM numbers"
                    .formatted(join)));

    assertRows("SELECT * FROM t", "1|1", "1|1", "2|2", "2|2", "11|1", "12|1");
    assertThat(DataFiles.under(directory("t")))
        .allMatch(file -> file.getFileName().toString().matches(COMMITTED));
  }

  /** Two inserts that pick the same free name at once would lose the rows of one. */
  @Test
  void evenHivesOwnMoveGetsNoTwoInsertsFilesNamedAlike() throws IOException {
    create(HIVE, "(id INT)", HIVES_OWN_MOVE);

    HIVE.run("INSERT INTO t SELECT id FROM numbers", "INSERT INTO t SELECT id FROM numbers");

    assertThat(DataFiles.names(directory("t")))
        .hasSize(2)
        .allMatch(name -> name.matches(UNIQUE_NAME));
  }

  @Test
  void explainAnalyzeChangesNothing() {
    create(HIVE, "(id INT)");
    HIVE.run("INSERT INTO t SELECT id FROM numbers");

    HIVE.run("EXPLAIN ANALYZE INSERT OVERWRITE TABLE t SELECT id + 10 FROM numbers");

    assertRows("SELECT * FROM t", "1", "2");
  }

  @Test
  void anOverwriteLeavesHiddenFilesAndKeepsTheUsersExtension() throws IOException {
    create(HIVE, "(id INT)");
    DataFiles.write(directory("t").resolve("more/old"), "struct<id:int>", DataFiles.row(0));
    Files.writeString(directory("t").resolve("_README"), "notes");
    Path backup = directory("t").resolve(".backup/old");
    DataFiles.write(backup, "struct<id:int>", DataFiles.row(0));

    HIVE.with(MARK_COMMITS, () -> HIVE.run("INSERT OVERWRITE TABLE t SELECT id FROM numbers"));

    assertRows("SELECT * FROM t", "1", "2");
    assertThat(backup).exists();
    assertThat(String.join(" ", DataFiles.names(directory("t"))))
        .matches("\\.backup 000000_0\\.\\w+\\.data _README");
  }

  /** With the staging directory hidden by another name, and outside the table. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hiveMayStageElsewhere(boolean isOutside) throws IOException {
    create(HIVE, "(id INT)");

    HIVE.with(
        MARK_COMMITS + " hive.exec.stagingdir=" + (isOutside ? outside("stage") : ".stage"),
        () ->
            HIVE.run(
                "INSERT OVERWRITE TABLE t SELECT id FROM numbers",
                "INSERT INTO t SELECT id + 10 FROM numbers"));

    assertRows("SELECT * FROM t", "1", "2", "11", "12");
    assertThat(DataFiles.names(directory("t"))).allMatch(name -> name.matches(COMMITTED));
  }

  @Test
  void aPartitionMayLieOutsideTheTable() {
    create(HIVE, "(id INT) PARTITIONED BY (p INT)");

    HIVE.run(
        "ALTER TABLE t ADD PARTITION (p = 1)" + location(outside("own")),
        "INSERT INTO t PARTITION (p = 1) SELECT id FROM numbers",
        "INSERT OVERWRITE TABLE t PARTITION (p) SELECT id + 10, id FROM numbers");

    assertRows("SELECT * FROM t", "11|1", "12|2");
    assertThat(directory("t").resolve("p=1")).doesNotExist();
  }

  /** Each script runs on ORC too. A temporary table is Hive's alone. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE EXTERNAL TABLE @ (id INT) PARTITIONED BY (p INT) STORED AS #;"
            + "INSERT INTO @ PARTITION (p) SELECT id, id FROM numbers;"
            + "ALTER TABLE @ DROP PARTITION (p = 1);"
            + "INSERT INTO @ PARTITION (p) SELECT id + 10, id FROM numbers",
        "CREATE TEMPORARY TABLE @ (id INT) PARTITIONED BY (p INT) STORED AS #;"
            + "INSERT INTO @ PARTITION (p) SELECT id, id FROM numbers;"
            + "INSERT OVERWRITE TABLE @ PARTITION (p = 2) SELECT id + 10 FROM numbers",
        "CREATE TABLE @ (id INT) PARTITIONED BY (p INT) STORED AS #;"
            + "INSERT INTO @ PARTITION (p) SELECT id, id FROM numbers UNION ALL SELECT id + 10, 1 FROM numbers;"
            + "INSERT OVERWRITE TABLE @ PARTITION (p) SELECT id, id FROM numbers WHERE id > 2;"
            + "FROM numbers INSERT OVERWRITE TABLE @ PARTITION (p = 2) SELECT id WHERE id > 2"
            + " INSERT INTO @ PARTITION (p = 3) SELECT id WHERE id > 2"
      })
  void theTableEndsUpAsAnOrcTableDoes(String script) {
    for (String format : List.of("orc", "pixels")) {
      HIVE.run(script.replace("@", "t_" + format).replace("#", format).split(";"));
    }

    for (String query : List.of("SELECT * FROM t_", "SHOW PARTITIONS t_")) {
      assertThat(HIVE.rows(query + "pixels")).isNotEmpty().isEqualTo(HIVE.rows(query + "orc"));
    }
  }

  @Test
  void worksWithEventsForTheMetastoresListeners() {
    create(HIVE, "(id INT) PARTITIONED BY (p INT)");
    HIVE.run("CREATE TABLE u (id INT) STORED AS PIXELS");

    HIVE.with(
        "hive.metastore.dml.events=true",
        () ->
            HIVE.run(
                "FROM numbers INSERT INTO t PARTITION (p) SELECT id, id INSERT OVERWRITE TABLE u SELECT id"));

    assertRows("SELECT * FROM t JOIN u USING (id)", "1|1", "2|2");
  }

  @Test
  void aTableThatIsStillBeingCreatedIsRefusedThoughItHasNoPartitions() {
    create(HIVE, "(id INT) PARTITIONED BY (p INT)", "'pixels.creation.unfinished'='true'");

    assertRefused("SELECT * FROM t", "still being created");
    HIVE.run("DROP TABLE t");
  }
}
