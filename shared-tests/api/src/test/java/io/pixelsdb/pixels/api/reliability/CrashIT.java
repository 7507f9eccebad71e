package io.pixelsdb.pixels.api.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.pixelsdb.pixels.api.child.ChildTests;
import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.hadoop.Compaction;
import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineException;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.LocalSparkCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive, and Spark with two executor processes, write to HDFS while things break. */
@EnabledIfSystemProperty(named = "pixels.all.versions", matches = "true")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrashIT {
  private static final List<Integer> OLD = ids(0, 10);
  private static final List<Integer> NEW = ids(1000, 3000);
  private static final List<Integer> BOTH = concat(OLD, NEW);
  private static final String COLUMNS = "id, md5(CAST(id AS STRING))";

  private static Path faults;
  private static LocalSparkCluster cluster;
  private static int tableCount;

  private final String table = "crash" + ++tableCount;

  /** A data file that a task writes. */
  private final String taskFile = "/" + table + "/.*/(part-|.tmp\\.0)[^/]*";

  /** A data file of Spark's, in its final place. */
  private final String placedFile = "/" + table + "/(p=\\d/)?part-.*";

  private final String placedByHive = "/" + table + "/(p=\\d/)?0.*";

  @SuppressWarnings("ImmutableEnumChecker") // A killed engine is replaced.
  enum Writer {
    HIVE("numbers"),
    SPARK("range(1000, 3000, 1, 4)");

    /** Gives the new ids. */
    final String source;

    private EngineOptions options;
    private Engine engine;

    Writer(String source) {
      this.source = source;
    }

    void start(EngineOptions given) {
      options = given;
      engine = Site.WAREHOUSE.start(given);
    }

    void run(String statement) {
      engine.execute(statement);
    }

    Future<?> submit(String statement) {
      Engine current = engine;
      return CompletableFuture.runAsync(
          () -> current.execute(statement), task -> new Thread(task).start());
    }

    /** Kills the JVM when the statement gets to a call, and starts another. */
    void killAt(String call, int turn, String statement) throws Exception {
      try (Fault fault = Fault.hang(faults, call, turn)) {
        Future<?> job = submit(statement);
        fault.awaitVictim(job);
        kill(engine.process());
        assertThatThrownBy(job::get).hasMessageContaining("has stopped");
      }
      engine.close();
      start(options);
    }
  }

  @BeforeAll
  static void start() throws IOException {
    faults = Files.createDirectories(Site.DIRECTORY.resolve("faults"));
    Configuration site = new Configuration(false);
    site.set("fs.hdfs.impl", FaultyHdfs.class.getName());
    site.set(FaultyHdfs.DIRECTORY, faults.toString());
    try (OutputStream out = Files.newOutputStream(faults.resolve("core-site.xml"))) {
      site.writeXml(out);
    }
    List<Path> classPath = concat(ChildTests.classPath("test-classes"), List.of(faults));
    Writer.HIVE.start(
        EngineOptions.of(EngineVersion.HIVE_4_1)
            .withExtraClassPath(classPath)
            .withSetting("hive.stats.column.autogather", "false")
            .withSetting("tez.dag.status.pollinterval-ms", "20"));
    cluster = new LocalSparkCluster(Site.WAREHOUSE.logDirectory());
    Writer.SPARK.start(
        cluster
            .driver(EngineOptions.of(EngineVersion.SPARK_4_3).withExtraClassPath(classPath))
            .withSetting("spark.sql.shuffle.partitions", "2")
            .withSetting("spark.locality.wait", "0")
            .withSetting("spark.speculation", "true")
            .withSetting("spark.speculation.quantile", "0.5")
            .withSetting("spark.speculation.minTaskRuntime", "3s")
            .withSetting("spark.speculation.efficiency.enabled", "false"));
    Writer.SPARK.run(
        "CREATE TABLE numbers USING pixels LOCATION '%s' AS SELECT id FROM %s"
            .formatted(Site.uri("numbers"), Writer.SPARK.source));
  }

  @AfterAll
  static void stop() {
    for (Writer writer : Writer.values()) {
      writer.engine.close();
    }
    cluster.close();
  }

  @Test
  void anExecutorIsKilledInTheMiddleOfAFile() throws Exception {
    createPartitioned();

    try (Fault fault = Fault.hang(faults, "write " + taskFile, 5)) {
      Future<?> job = Writer.SPARK.submit(intoPartitions("OVERWRITE"));
      ProcessHandle executor = fault.awaitVictim(job);
      assertThat(executor).isNotEqualTo(Writer.SPARK.engine.process());
      kill(executor);
      job.get();
    }

    assertIds(NEW);
  }

  @Test
  void aSpeculativeAttemptOvertakesOneThatHangs() throws Exception {
    createPartitioned();

    try (Fault fault = Fault.hang(faults, "write " + taskFile, 5)) {
      Future<?> job = Writer.SPARK.submit(intoPartitions("INTO"));
      ProcessHandle straggler = fault.awaitVictim(job);
      // No attempt has failed, so only a speculative one can end the job.
      job.get();
      assertThat(straggler.isAlive()).isTrue();
      assertIds(BOTH);
    }

    assertIds(BOTH);
  }

  @ParameterizedTest
  @EnumSource
  void anOverwriteIsKilledWhileItsTasksWrite(Writer writer) throws Exception {
    create();

    writer.killAt("write " + taskFile, 2, insert(writer, "OVERWRITE"));
    assertIds(OLD);

    writer.run(insert(writer, "OVERWRITE"));
    assertIds(NEW);
  }

  @Test
  void anOverwriteIsKilledWhileItMovesItsFiles() throws Exception {
    create();

    Writer.SPARK.killAt("rename " + placedFile, 3, insert(Writer.SPARK, "OVERWRITE"));
    assertIds(OLD);
    assertPathIds(OLD);
    assertIdsOnMapReduce(OLD);
    assertThatThrownBy(() -> ids(Writer.SPARK, "pixels.`" + Site.uri(table) + "/*.pxl`"))
        .hasMessageContaining("Read its directory");

    Writer.SPARK.run(insert(Writer.SPARK, "OVERWRITE"));
    assertIds(NEW);
    assertThat(placedFiles()).hasSize(4).allMatch(name -> name.startsWith("part-"));
  }

  @Test
  void anOverwriteOfHivesIsKilledWhileItMovesItsFiles() throws Exception {
    createPartitioned();
    String overwrite =
        "INSERT OVERWRITE TABLE %s PARTITION (p) SELECT %s, id %% 3 FROM numbers"
            .formatted(table, COLUMNS);

    Writer.HIVE.killAt("rename " + placedByHive, 2, overwrite);
    assertIds(OLD);
    assertPathIds(OLD);

    Writer.HIVE.run(overwrite);
    assertIds(NEW);
    assertThat(placedFiles()).hasSize(3);
  }

  @Test
  void anOverwriteOfHivesIsKilledJustBeforeOrAfterItCommits() throws Exception {
    create();

    Writer.HIVE.killAt(
        "rename /" + table + "/.pixels-committed.*", 0, insert(Writer.HIVE, "OVERWRITE"));
    assertIds(OLD);

    Writer.HIVE.killAt("delete " + placedFile, 1, insert(Writer.HIVE, "OVERWRITE"));
    assertIds(NEW);
    assertPathIds(NEW);
  }

  @Test
  void aFailedInsertOfHivesBringsNoDroppedPartitionBack() throws Exception {
    createPartitioned();
    Writer.HIVE.run("ALTER TABLE " + table + " DROP PARTITION (p = 1)");
    String insert = "INSERT INTO " + table + " PARTITION (p) VALUES (11, 'h', 1)";

    try (Fault fault =
        Fault.fail(faults, "rename /" + table + "/.pixels-committed.*", IntStream.of(0))) {
      assertThatThrownBy(() -> Writer.HIVE.run(insert)).hasMessageContaining(FaultyHdfs.MESSAGE);
      assertThat(fault.victims()).hasSize(1);
    }
    assertIds(List.of(0, 2, 4, 6, 8));

    Writer.HIVE.run(insert);
    assertIds(List.of(0, 2, 4, 6, 8, 11));
  }

  /** Hive takes the first file of the directory as the bucket. */
  @Test
  void aSampleOfBucketsReadsNoReplacedFile() throws Exception {
    Writer.HIVE.run(
        "CREATE EXTERNAL TABLE %s (id BIGINT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS PIXELS LOCATION '%s'"
            .formatted(table, Site.uri(table)));
    Writer.HIVE.run("INSERT INTO " + table + " VALUES (1)");
    Site.hdfs()
        .rename(
            new org.apache.hadoop.fs.Path("/" + table, placedFiles().get(0)),
            new org.apache.hadoop.fs.Path("/" + table, "000000_0"));

    try (Fault fault = Fault.fail(faults, "delete " + placedByHive, IntStream.of(0))) {
      Writer.HIVE.run("INSERT OVERWRITE TABLE " + table + " VALUES (2)");
      assertThat(fault.victims()).hasSize(1);
    }

    assertIds(List.of(2));
    // Without a job, Hive reads the directory.
    String sample =
        "(SELECT id FROM " + table + " TABLESAMPLE (BUCKET 1 OUT OF 1) DISTRIBUTE BY id) s";
    assertThatThrownBy(() -> ids(Writer.HIVE, sample))
        .hasMessageContaining("is being written or replaced");
  }

  @Test
  void anOverwriteOfHivesPutsTheOldFilesInTheTrash() throws Exception {
    create();
    List<String> old = placedFiles();

    Writer.HIVE.run("SET fs.trash.interval=60");
    Writer.HIVE.run(insert(Writer.HIVE, "OVERWRITE"));
    Writer.HIVE.run("SET fs.trash.interval=0");

    assertIds(NEW);
    assertThat(
            Site.hdfs()
                .globStatus(
                    new org.apache.hadoop.fs.Path("/user/*/.Trash/Current/" + table + "/*")))
        .extracting(file -> file.getPath().getName())
        .isEqualTo(old);
  }

  @Test
  void anAppendToOldAndNewPartitionsIsKilledJustBeforeItCommits() throws Exception {
    createPartitioned();

    Writer.SPARK.killAt("rename /" + table + "/.pixels-committed.*", 0, intoPartitions("INTO"));
    assertThat(placedFiles()).filteredOn(name -> name.startsWith("part-")).hasSizeGreaterThan(12);
    assertIds(OLD);
    assertPathIds(OLD);

    Writer.SPARK.run(intoPartitions("INTO"));
    assertIds(BOTH);
    assertPathIds(BOTH);
  }

  @Test
  void anOverwriteOfAPathIsKilledWhileItMovesItsFiles() throws Exception {
    createPartitioned();
    String view =
        "CREATE TEMPORARY VIEW %s_files USING pixels OPTIONS (path '%s')"
            .formatted(table, Site.uri(table));
    // No new row goes to the old partition p=0.
    String overwrite =
        "INSERT OVERWRITE %s_files SELECT %s, 1 + id %% 2 FROM %s"
            .formatted(table, COLUMNS, Writer.SPARK.source);
    Writer.SPARK.run(view);

    Writer.SPARK.killAt("rename " + placedFile, 7, overwrite);
    assertPathIds(OLD);

    Writer.SPARK.run(view);
    assertThat(ids(Writer.SPARK, table + "_files")).isEqualTo(OLD);
    Writer.SPARK.run(overwrite);
    assertPathIds(NEW);
    assertThat(placedFiles()).filteredOn(name -> !name.equals("_SUCCESS")).hasSize(8);
  }

  @Test
  void aTableIsKilledBetweenItsCreationAndItsCommit() throws Exception {
    String create =
        "CREATE TABLE IF NOT EXISTS %s USING pixels LOCATION '%s' AS SELECT id FROM %s"
            .formatted(table, Site.uri(table), Writer.SPARK.source);

    Writer.SPARK.killAt("rename " + placedFile, 2, create);

    for (Writer reader : Writer.values()) {
      assertThatThrownBy(() -> ids(reader, table)).hasMessageContaining("still being created");
    }
    assertThatThrownBy(() -> Writer.SPARK.run(create)).hasMessageContaining("drop the table");
    Writer.SPARK.run("DROP TABLE " + table);
    Writer.SPARK.run(create);
    assertIds(NEW);
  }

  @Test
  void anOverwriteFailsToConvertAPartition() throws Exception {
    createPartitioned();
    Writer.HIVE.run("ALTER TABLE " + table + " SET FILEFORMAT TEXTFILE");
    Writer.HIVE.run("INSERT INTO " + table + " PARTITION (p=2) VALUES (10, 'h')");
    Writer.HIVE.run("ALTER TABLE " + table + " SET FILEFORMAT PIXELS");

    try (Fault fault =
        Fault.fail(faults, "rename /" + table + "/.pixels-committed.*", IntStream.of(0))) {
      assertThatThrownBy(() -> Writer.SPARK.run(intoPartitions("OVERWRITE")))
          .hasMessageContaining(FaultyHdfs.MESSAGE);
      assertThat(fault.victims()).hasSize(1);
    }

    assertIds(ids(0, 11));
    Writer.SPARK.run(intoPartitions("OVERWRITE"));
    assertIds(NEW);
  }

  @ParameterizedTest
  @EnumSource
  void anOverwriteFailsToMoveAFile(Writer writer) throws Exception {
    create();
    List<String> before = placedFiles();

    try (Fault fault =
        writer == Writer.SPARK
            ? Fault.fail(faults, "rename " + placedFile, IntStream.of(2))
            : Fault.fail(faults, "rename " + placedByHive, IntStream.of(0))) {
      assertThatThrownBy(() -> writer.run(insert(writer, "OVERWRITE")))
          .hasMessageContaining(FaultyHdfs.MESSAGE);
      assertThat(fault.victims()).hasSize(1);
    }

    assertIds(OLD);
    assertThat(placedFiles()).isEqualTo(before);
  }

  /** A driver that is killed after its commit leaves the same. */
  @Test
  void anOverwriteFailsToDeleteTheOldFiles() throws Exception {
    create();

    try (Fault fault = Fault.fail(faults, "delete " + placedFile, IntStream.of(1))) {
      Writer.SPARK.run(insert(Writer.SPARK, "OVERWRITE"));
      assertThat(fault.victims()).hasSize(1);
    }
    assertIds(NEW);
    assertPathIds(NEW);
    assertIdsOnMapReduce(NEW);

    Writer.HIVE.run("INSERT OVERWRITE TABLE " + table + " VALUES (7, 'h')");
    assertIds(List.of(7));
  }

  /** Hive has listed the old files, and will not see the merged one. */
  @Test
  void anOverwriteThatStallsForAWholeCompactionFails() throws Exception {
    create();
    leaveTheMoveToHive();
    Writer.SPARK.run("SET pixels.compact.grace.seconds=1");
    Writer.HIVE.run("SET hive.mv.files.thread=0");

    Future<?> job;
    try (Fault fault = Fault.hang(faults, "delete " + placedFile, 0)) {
      job = Writer.HIVE.submit(insert(Writer.HIVE, "OVERWRITE"));
      fault.awaitVictim(job);
      Writer.SPARK.run("OPTIMIZE " + table);
    }

    assertThatThrownBy(job::get).hasMessageContaining("cleaned up");
    Writer.HIVE.run("RESET hive.mv.files.thread");
    assertIds(OLD);
    Writer.HIVE.run(insert(Writer.HIVE, "OVERWRITE"));
    assertIds(NEW);
  }

  @ParameterizedTest
  @EnumSource
  void theDiskFillsUp(Writer writer) throws Exception {
    create();
    writer.run(
        "ALTER TABLE %s SET TBLPROPERTIES ('pixels.block.size'='1m', 'pixels.block.replication'='1')"
            .formatted(table));
    // 8 MB, of which the first blocks fit.
    String overwrite =
        "INSERT OVERWRITE TABLE %s SELECT id, repeat(md5(CAST(id AS STRING)), 128) FROM %s"
            .formatted(table, writer.source);
    org.apache.hadoop.fs.Path directory = new org.apache.hadoop.fs.Path("/" + table);

    Site.hdfs().setQuota(directory, HdfsConstants.QUOTA_DONT_SET, 4 << 20);
    assertThatThrownBy(() -> writer.run(overwrite)).hasMessageContaining("quota");
    assertIds(OLD);

    Site.hdfs().setQuota(directory, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
    writer.run(overwrite);
    assertIds(NEW);
  }

  /** An insert may fail or get through, but must do what it says. */
  @ParameterizedTest
  @EnumSource
  void readsAndClosesFailAtRandom(Writer writer) throws Exception {
    create();
    Random random = new Random(7);
    List<Integer> expected = OLD;
    int successes = 0;

    for (String call :
        List.of(
            "read /numbers/.*",
            "close-input /numbers/.*",
            "close-output " + taskFile,
            "(read|close-input|close-output) .*")) {
      // First a few failures, which retries can make up for, and then many.
      for (double chance : new double[] {0.1, 0.7}) {
        IntStream turns =
            IntStream.concat(
                IntStream.of(0),
                IntStream.range(1, 40).filter(turn -> random.nextDouble() < chance));
        try (Fault fault = Fault.fail(faults, call, turns)) {
          try {
            writer.run("INSERT INTO %s SELECT %s FROM numbers".formatted(table, COLUMNS));
            expected = concat(expected, NEW).stream().sorted().toList();
            successes++;
          } catch (EngineException e) {
            assertThat(e).hasStackTraceContaining(FaultyHdfs.MESSAGE);
          }
          assertThat(fault.victims()).as(call).isNotEmpty();
        }
        assertIds(expected);
      }
    }

    assertThat(successes).as("the inserts of eight that got through").isBetween(1, 7);
  }

  @Test
  void eachEngineAppendsInTheMiddleOfTheOthersAppend() throws Exception {
    create();
    Future<?> job;

    try (Fault fault = Fault.hang(faults, "rename " + placedFile, 3)) {
      job = Writer.SPARK.submit(insert(Writer.SPARK, "INTO"));
      fault.awaitVictim(job);
      Writer.HIVE.run("INSERT INTO " + table + " VALUES (10, 'h')");
      assertThat(ids(Writer.HIVE, table)).isEqualTo(ids(0, 11));
    }
    job.get();
    try (Fault fault = Fault.hang(faults, "close-output /" + table + "/.hive-staging.*0_0", 0)) {
      job = Writer.HIVE.submit("INSERT INTO " + table + " VALUES (11, 'h')");
      fault.awaitVictim(job);
      Writer.SPARK.run("INSERT INTO " + table + " VALUES (12, 's')");
    }
    job.get();

    assertIds(concat(ids(0, 13), NEW));
  }

  /** The first is about to move its file, which Hive names as it does the second's. */
  @Test
  void twoInsertsOfHivesMoveTheirFilesAtOnce() throws Exception {
    createPartitioned();

    try (Engine other = Site.WAREHOUSE.start(Writer.HIVE.options)) {
      // Into an old partition, and into one that both create.
      for (int partition : List.of(1, 2)) {
        String insert = "INSERT INTO %s PARTITION (p) VALUES (%d, 'h', %d)";
        Future<?> job;
        try (Fault fault = Fault.hang(faults, "rename " + placedByHive, 0)) {
          job = Writer.HIVE.submit(insert.formatted(table, 8 + 2 * partition, partition));
          fault.awaitVictim(job);
          other.execute(insert.formatted(table, 9 + 2 * partition, partition));
        }
        job.get();
      }
    }

    assertIds(ids(0, 14));
  }

  @Test
  void anAppendFallsWithinHivesCommitOfTheSameNewPartition() throws Exception {
    createPartitioned();
    Future<?> job;

    try (Fault fault = Fault.hang(faults, "rename " + placedByHive, 0)) {
      job = Writer.HIVE.submit(intoNewPartition(10));
      fault.awaitVictim(job);
      Writer.SPARK.run(intoNewPartition(11));
    }
    job.get();

    assertIds(ids(0, 12));
  }

  /** Hive has listed the old files, and will mark the count of its own rows as accurate. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAppendDuringHivesMoveLeavesNoWrongCount(boolean isPartitioned) throws Exception {
    create(isPartitioned ? "PARTITIONED BY (p INT)" : "", isPartitioned ? ", 0" : "");
    // Hive 4 answers from statistics only for a managed table.
    Writer.HIVE.run("ALTER TABLE " + table + " SET TBLPROPERTIES ('EXTERNAL'='FALSE')");
    String target = table + (isPartitioned ? " PARTITION (p=0)" : "");
    List<Future<?>> jobs = new ArrayList<>();

    try (Fault fault = Fault.hang(faults, "rename " + placedByHive, 0)) {
      jobs.add(Writer.HIVE.submit("INSERT OVERWRITE TABLE " + target + " VALUES (0, 'h')"));
      fault.awaitVictim(jobs.get(0));
      jobs.add(Writer.SPARK.submit("INSERT INTO " + target + " VALUES (1, 's')"));
      while (!jobs.get(1).isDone()
          && placedFiles().stream().noneMatch(name -> name.startsWith("part-"))) {
        Thread.sleep(20);
      }
    }
    for (Future<?> job : jobs) {
      job.get();
    }

    assertThat(Writer.HIVE.engine.query("SELECT count(*) FROM " + table))
        .containsExactly(List.of("2"));
  }

  @Test
  void hiveRefusesToCommitUnderSpeculation() {
    create();

    Writer.HIVE.run("SET tez.am.speculation.enabled=true");
    try {
      assertThatThrownBy(() -> Writer.HIVE.run(insert(Writer.HIVE, "OVERWRITE")))
          // The code of a failed commit. Only the log has the cause.
          .hasMessageContaining("return code 3");
    } finally {
      Writer.HIVE.run("SET tez.am.speculation.enabled=false");
    }

    assertIds(OLD);
  }

  @Test
  void aCompactionTakesTheBlockSizeAndReplicationThatItIsGiven() throws Exception {
    create();
    Map<String, String> settings =
        Map.of(
            "pixels.block.size",
            "3m",
            "pixels.block.replication",
            "2",
            "pixels.compact.grace.seconds",
            "1");
    org.apache.hadoop.fs.Path directory = new org.apache.hadoop.fs.Path(Site.uri(table));

    Compaction.plan(List.of(directory), Site.hdfs().getConf(), CompactOptions.from(settings::get))
        .run();

    assertThat(Site.hdfs().globStatus(new org.apache.hadoop.fs.Path(directory, "*.pxl")))
        .extracting(FileStatus::getBlockSize, FileStatus::getReplication)
        .containsExactly(tuple(3L << 20, (short) 2));
  }

  /** Hive has found no such partition, and is about to delete its directory. */
  @Test
  void anAppendWaitsForHiveToReplaceANewPartition() throws Exception {
    createPartitioned();
    leaveTheMoveToHive();
    List<Future<?>> jobs = new ArrayList<>();

    try (Fault fault = Fault.hang(faults, "delete /" + table + "/p=2", 0)) {
      jobs.add(Writer.HIVE.submit(intoNewPartition(10)));
      fault.awaitVictim(jobs.get(0));
      jobs.add(Writer.SPARK.submit(intoNewPartition(11)));
      // The metastore makes the directory when Spark registers the partition.
      while (!jobs.get(1).isDone()
          && !Site.hdfs().exists(new org.apache.hadoop.fs.Path("/" + table + "/p=2"))) {
        Thread.sleep(20);
      }
      assertThatThrownBy(() -> jobs.get(1).get(1, TimeUnit.SECONDS))
          .isInstanceOf(TimeoutException.class);
    }

    for (Future<?> job : jobs) {
      job.get();
    }
    assertIds(ids(0, 12));
  }

  @Test
  void anAppendFailsIfAllOfHivesInsertIntoANewPartitionFallsWithinItsMoves() throws Exception {
    createPartitioned();
    leaveTheMoveToHive();
    Future<?> job;

    try (Fault fault = Fault.hang(faults, "rename " + placedFile, 0)) {
      job = Writer.SPARK.submit(intoNewPartition(11));
      fault.awaitVictim(job);
      Writer.HIVE.run(intoNewPartition(10));
    }

    assertThatThrownBy(job::get).hasMessageContaining("Nothing was written");
    assertIds(ids(0, 11));
  }

  /** As it is before Hive 4, and for LOAD DATA. */
  private void leaveTheMoveToHive() {
    Writer.HIVE.run("ALTER TABLE " + table + " SET TBLPROPERTIES ('pixels.hive.commit'='false')");
  }

  private String intoNewPartition(int id) {
    return "INSERT INTO %s PARTITION (p) VALUES (%d, 'a', 2)".formatted(table, id);
  }

  @Test
  void bothEnginesAppendToTheSameNewPartitionsAtOnce() throws Exception {
    createPartitioned();

    for (int round = 0; round < 4; round++) {
      List<Future<?>> jobs = new ArrayList<>();
      for (Writer writer : Writer.values()) {
        int id = 10 + 4 * round + 2 * jobs.size();
        jobs.add(
            writer.submit(
                "INSERT INTO %s PARTITION (p) VALUES (%d, 'a', 0), (%d, 'b', %d)"
                    .formatted(table, id, id + 1, 2 + round)));
      }
      for (Future<?> job : jobs) {
        job.get();
      }
    }

    assertIds(ids(0, 26));
  }

  /** With the old rows, in two files. */
  private void create() {
    create("", "");
  }

  /** With the old rows, in the partitions 0 and 1. */
  private void createPartitioned() {
    create("PARTITIONED BY (p INT)", ", id % 2");
  }

  private void create(String partitioning, String partition) {
    Writer.SPARK.run(
        "CREATE EXTERNAL TABLE %s (id BIGINT, digest STRING) %s STORED AS PIXELS LOCATION '%s'"
            .formatted(table, partitioning, Site.uri(table)));
    Writer.SPARK.run(
        "INSERT INTO %s SELECT %s%s FROM range(0, 10, 1, 2)".formatted(table, COLUMNS, partition));
  }

  private String insert(Writer writer, String mode) {
    return "INSERT %s TABLE %s SELECT %s FROM %s".formatted(mode, table, COLUMNS, writer.source);
  }

  /** Four tasks of Spark write to the partitions 0, 1 and 2. */
  private String intoPartitions(String mode) {
    return "INSERT %s TABLE %s SELECT %s, id %% 3 FROM %s"
        .formatted(mode, table, COLUMNS, Writer.SPARK.source);
  }

  private void assertIds(List<Integer> expected) {
    for (Writer reader : Writer.values()) {
      assertThat(ids(reader, table)).as("in %s", reader).isEqualTo(expected);
    }
  }

  private void assertPathIds(List<Integer> expected) {
    assertThat(ids(Writer.SPARK, "pixels.`" + Site.uri(table) + "`")).isEqualTo(expected);
  }

  /** There Hive would list a directory of small files itself. */
  private void assertIdsOnMapReduce(List<Integer> expected) {
    Writer.HIVE.run("SET hive.execution.engine=mr");
    try {
      assertThat(ids(Writer.HIVE, "(SELECT id FROM " + table + " DISTRIBUTE BY id) shuffled"))
          .isEqualTo(expected);
    } finally {
      Writer.HIVE.run("SET hive.execution.engine=tez");
    }
  }

  /** The names of the files that lie right in the table or its partitions, hidden ones too. */
  private List<String> placedFiles() throws IOException {
    List<FileStatus> files = new ArrayList<>();
    RemoteIterator<LocatedFileStatus> all =
        Site.hdfs().listFiles(new org.apache.hadoop.fs.Path("/" + table), /* recursive= */ true);
    while (all.hasNext()) {
      files.add(all.next());
    }
    return files.stream()
        .map(FileStatus::getPath)
        .filter(path -> path.getParent().getName().matches(table + "|p=\\d"))
        .filter(path -> !path.toString().contains("-staging"))
        .map(org.apache.hadoop.fs.Path::getName)
        .toList();
  }

  private static List<Integer> ids(Writer reader, String source) {
    return reader.engine.query("SELECT id FROM " + source).stream()
        .map(row -> Integer.valueOf(row.get(0)))
        .sorted()
        .toList();
  }

  private static List<Integer> ids(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private static void kill(ProcessHandle process) {
    process.destroyForcibly();
    process.onExit().join();
  }
}
