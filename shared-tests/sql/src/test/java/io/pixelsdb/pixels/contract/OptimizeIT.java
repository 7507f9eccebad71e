package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compaction from Spark's SQL. */
class OptimizeIT extends Contract {
  private static final String QUICK = "'pixels.compact.grace.seconds'='1'";

  private static List<Path> dataFiles(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !directory.relativize(file).toString().matches("(.*/)?[._].*"))
          .sorted()
          .toList();
    }
  }

  @EveryVersion
  @Test
  void mergesTheFilesOfBothEnginesInTheChosenPartitions() throws IOException {
    create(HIVE, "(id INT, tags ARRAY<STRING>) PARTITIONED BY (day DATE)", QUICK);
    for (String day : List.of("2024-01-01", "2024-01-02")) {
      SPARK.run(
          "INSERT INTO t PARTITION (day = '%s') SELECT 1, array('a')".formatted(day),
          "INSERT INTO t PARTITION (day = '%s') SELECT 2, array('b')".formatted(day));
    }
    announcePartitions(SPARK);
    HIVE.run(
        "INSERT INTO t PARTITION (day = '2024-01-01') SELECT * FROM (SELECT 3, array('c') UNION ALL SELECT 4, array('d')) u");
    List<Path> before = dataFiles(directory("t"));
    String statement = "OPTIMIZE t WHERE day BETWEEN '2023-12-31' AND date_add('2023-12-31', 1)";

    assertThat(SPARK.output(statement + " DRY RUN"))
        .contains("day=2024-01-01: merge", "4 rows")
        .doesNotContain("2024-01-02");
    assertThat(dataFiles(directory("t"))).isEqualTo(before);
    SPARK.run(statement);
    assertThat(dataFiles(directory("t").resolve("day=2024-01-01"))).hasSize(1);
    assertThat(dataFiles(directory("t").resolve("day=2024-01-02"))).hasSize(2);
    assertRowsOnEveryPath("SELECT id, tags[0] FROM t", "1|a", "1|a", "2|b", "2|b", "3|c", "4|d");
    assertThat(SPARK.output(statement)).isEqualTo("Nothing to merge");
  }

  /** The state in which both the old files and the new one are in the directory. */
  @EveryVersion
  @Test
  void everyReaderSeesEachRowOnceAfterAKill() throws Exception {
    create(SPARK, "(id INT)", "'pixels.compact.grace.seconds'='2'");
    SPARK.run("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)");
    CompletableFuture<Void> run = CompletableFuture.runAsync(() -> SPARK.run("OPTIMIZE t"));
    Map<Path, Path> saved = new HashMap<>();
    while (dataFiles(directory("t")).size() < 3 && !run.isDone()) {
      Thread.sleep(20);
    }
    try (Stream<Path> files = Files.list(directory("t"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        saved.put(
            file,
            Files.createLink(
                Files.createDirectories(outside("saved")).resolve(file.getFileName()), file));
      }
    }
    run.get();
    for (Map.Entry<Path, Path> file : saved.entrySet()) {
      Files.move(file.getValue(), file.getKey(), StandardCopyOption.REPLACE_EXISTING);
    }

    assertThat(dataFiles(directory("t"))).hasSize(3);
    assertRowsOnEveryPath("SELECT id FROM t", "1", "2");
    HIVE.with("hive.execution.engine=mr", () -> assertRows(HIVE, "SELECT sum(id) FROM t", "3"));
    assertRows(SPARK, "SELECT id FROM pixels.`" + directory("t") + "`", "1", "2");
    SPARK.refuses("SELECT id FROM pixels.`" + directory("t") + "/*.pxl`", "Read its directory");
    SPARK.run("OPTIMIZE pixels.`" + directory("t") + "`");
    assertThat(dataFiles(directory("t"))).hasSize(1);
    assertRows("SELECT id FROM t", "1", "2");
  }

  @Test
  void sortsSoThatFilesDoNotOverlap() throws IOException {
    createNumbers(3000);
    create(HIVE, "(k INT, seen TIMESTAMP, c CHAR(3))", QUICK, "'pixels.compact.target.size'='4k'");
    for (int part = 0; part < 2; part++) {
      HIVE.run(
          "INSERT INTO t SELECT id * 7919 %% 3001, TIMESTAMP '2023-03-12 02:30:00', 'a' FROM numbers WHERE id %% 2 = %d"
              .formatted(part));
    }
    List<String> rows = HIVE.rows("SELECT * FROM t");

    SPARK.with(
        "spark.sql.session.timeZone=America/New_York", () -> SPARK.run("OPTIMIZE t ORDER BY k"));
    assertThat(HIVE.rows("SELECT * FROM t")).isEqualTo(rows);
    assertThat(dataFiles(directory("t"))).hasSizeGreaterThan(1);
    assertThat(SPARK.rows("SELECT count(*) > max(k) - min(k) FROM t GROUP BY input_file_name()"))
        .containsOnly("true");
  }

  @Test
  void keepsBucketsApartAndSortedOnesAsTheyAre() throws IOException {
    createNumbers(40);
    HIVE.run(
        "CREATE TABLE t (id INT) CLUSTERED BY (id) INTO 4 BUCKETS STORED AS PIXELS TBLPROPERTIES ("
            + QUICK
            + ")",
        "CREATE TABLE ordered (id INT) CLUSTERED BY (id) SORTED BY (id DESC) INTO 2 BUCKETS STORED AS PIXELS");
    for (String half : List.of("id <= 20", "id > 20")) {
      HIVE.run(
          "FROM numbers INSERT INTO t SELECT id WHERE %s INSERT INTO ordered SELECT id WHERE %1$s"
              .formatted(half));
    }
    String sample = "SELECT id FROM t TABLESAMPLE (BUCKET 2 OUT OF 4 ON id)";
    List<String> bucket = HIVE.rows(sample);

    // By path it has only the files to go by, as the command has.
    assertThat(SPARK.output("OPTIMIZE pixels.`" + directory("t") + "` DRY RUN"))
        .isEqualTo(SPARK.output("OPTIMIZE t"));
    assertThat(dataFiles(directory("t"))).hasSize(4);
    assertThat(HIVE.rows(sample)).isNotEmpty().isEqualTo(bucket);
    HIVE.with(
        "hive.optimize.bucketmapjoin=true hive.convert.join.bucket.mapjoin.tez=true",
        () -> assertRows("SELECT count(*) FROM t a JOIN t b ON a.id = b.id", "40"));
    for (String target : List.of("ordered", "pixels.`" + directory("ordered") + "`")) {
      assertThat(SPARK.output("OPTIMIZE " + target))
          .contains("its bucket is sorted")
          .doesNotContain("merge");
    }
    SPARK.refuses("OPTIMIZE t ORDER BY id", "bucketed");
  }

  @Test
  void refusesWhatItCannotDo() {
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");

    SPARK.refuses("OPTIMIZE t WHERE id = 1", "partition columns", "'id'");
    SPARK.refuses("OPTIMIZE t ORDER BY p", "data columns");
    SPARK.refuses("OPTIMIZE t LIMIT 1", "only WHERE");
    assertThat(SPARK.output("OPTIMIZE t WHERE p = 1 AND 1 = 2")).isEqualTo("Nothing to merge");
  }
}
