package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.api.child.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.shuffle.MetadataFetchFailedException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Tasks and jobs that fail, run again, or run side by side. */
public final class FailureContract extends MetastoreContract {
  private static final CyclicBarrier BOTH_WRITING = new CyclicBarrier(2);
  private static final CountDownLatch FIRST_TWIN_WRITING = new CountDownLatch(1);
  private static final CountDownLatch TWINS_WRITING = new CountDownLatch(2);

  @Test
  void aRetriedTaskLeavesEachRowOnce() throws IOException {
    write(ids(0, 2)).partitionBy("p").saveAsTable("retried");
    write(ids(0, 2)).partitionBy("p").save(path("t"));
    spark
        .udf()
        .register(
            "once", (UDF1<Long, Long>) FailureContract::failAtFirstAttempt, DataTypes.LongType);
    // With a constant partition no sort comes between, so files are open when the task dies.
    Dataset<Row> flaky = spark.range(2, 5, 1, 1).selectExpr("once(id) AS id", "0 AS p");
    spark.conf().set("spark.sql.files.maxRecordsPerFile", "1");

    flaky.write().mode("overwrite").insertInto("retried");
    write(flaky)
        .partitionBy("p")
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .save(path("t"));

    assertBothRead("retried", "1|1", "2|0", "3|0", "4|0");
    assertThat(rows(read().load(path("t")))).containsExactly("1|1", "2|0", "3|0", "4|0");
    assertThat(dataFiles(location("retried"))).hasSize(4);
  }

  private static Long failAtFirstAttempt(Long id) {
    if (id == 4 && TaskContext.get().attemptNumber() == 0) {
      throw new IllegalStateException("first attempt");
    }
    return id;
  }

  /**
   * Spark speculates only on another host. A lost shuffle has the same effect on one: the stage
   * starts again while the first attempt at a task is still writing.
   */
  @Test
  void twoAttemptsThatWriteAtOnceLeaveEachRowOnce() throws IOException {
    write(ids(0, 2)).partitionBy("p").saveAsTable("doubled");
    spark.conf().set("spark.sql.files.maxRecordsPerFile", "1");
    JavaPairRDD<Long, Long> shuffled =
        spark
            .range(2, 10, 1, 1)
            .javaRDD()
            .mapToPair(id -> new Tuple2<>(id, id))
            .partitionBy(new HashPartitioner(2));
    // Asking the RDD would tie this class to one version of Scala.
    int shuffle = spark.sparkContext().newShuffleId() + 1;
    shuffled.count();
    JavaRDD<Long> raced = shuffled.keys().map(id -> race(id, shuffle));

    spark
        .createDataset(raced.rdd(), Encoders.LONG())
        .selectExpr("value", "0")
        .write()
        .mode("overwrite")
        .insertInto("doubled");

    assertThat(TWINS_WRITING.getCount()).as("attempts that never came").isZero();
    assertBothRead("doubled", "1|1", "2|0", "3|0", "4|0", "5|0", "6|0", "7|0", "8|0", "9|0");
    assertThat(spark.table("doubled").inputFiles()).hasSize(9);
  }

  /**
   * The task of the even ids waits for its twin at its last row. The other one causes that twin.
   */
  private static Long race(Long id, int shuffle) throws Exception {
    if (id == 8) {
      FIRST_TWIN_WRITING.countDown();
      TWINS_WRITING.countDown();
      awaitUninterruptibly(TWINS_WRITING);
    } else if (id == 3 && TaskContext.get().stageAttemptNumber() == 0) {
      awaitUninterruptibly(FIRST_TWIN_WRITING);
      throw new MetadataFetchFailedException(shuffle, 1, "lost shuffle");
    }
    return id;
  }

  /** Spark interrupts the tasks of a stage that it gives up. */
  private static void awaitUninterruptibly(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      awaitUninterruptibly(latch);
    }
  }

  @Test
  void aFailedWriteLeavesAPathAsItWas() throws IOException {
    write(ids(0, 2)).save(path("t"));
    List<Path> before = tree(directory.toString());
    Dataset<Row> failing = failingAt(4, ids(2, 5));

    assertFailure(() -> write(failing).mode("overwrite").save(path("t"))).contains("bad row");
    assertFailure(() -> write(failing).save(path("new"))).contains("bad row");

    assertThat(tree(directory.toString())).isEqualTo(before);
  }

  @Test
  void aFailedWriteLeavesATableAsItWas() throws IOException {
    write(ids(0, 2)).partitionBy("p").saveAsTable("kept");
    List<Path> before = tree(location("kept"));
    Dataset<Row> failing = failingAt(4, ids(2, 5));

    assertFailure(() -> failing.write().mode("overwrite").insertInto("kept")).contains("bad row");
    assertFailure(() -> write(failing).partitionBy("p").mode("append").saveAsTable("kept"))
        .contains("bad row");
    assertFailure(() -> write(failing).mode("overwrite").saveAsTable("kept")).contains("bad row");
    assertFailure(() -> write(ids(0, 1)).bucketBy(2, "id").mode("overwrite").saveAsTable("kept"))
        .contains("bucket");

    assertThat(tree(location("kept"))).isEqualTo(before);
    assertBothRead("kept", "0|0", "1|1");

    assertFailure(() -> write(failing).saveAsTable("never_made")).contains("bad row");
    assertAbsent("never_made");
  }

  @Test
  void aTableWhoseSuccessorCannotBeFilledComesBack() throws IOException {
    write(ids(0, 2)).partitionBy("p").saveAsTable("restored");
    Files.createDirectory(directory.resolve("blocked"));
    Files.createFile(directory.resolve("blocked/p=0"));
    sql("ALTER TABLE restored SET TBLPROPERTIES ('kept'='yes')");

    // A file is in the way of a partition, so this fails after the new table is made.
    assertFailure(() ->
            write(ids(2, 4))
                .partitionBy("p")
                .option("path", path("blocked"))
                .mode("overwrite")
                .saveAsTable("restored"))
        .contains("p=0");
    assertBothRead("restored", "0|0", "1|1");
    assertThat(sql("SHOW TBLPROPERTIES restored")).contains("kept|yes");
  }

  @Test
  void aReplacedTableLeavesNoFileBehind() throws IOException {
    write(ids(0, 2)).partitionBy("p").saveAsTable("renewed");
    String first = location("renewed");

    write(ids(2, 3)).partitionBy("p").mode("overwrite").saveAsTable("renewed");
    assertBothRead("renewed", "2|0");
    assertThat(tree(first)).as("the table, a partition and a file").hasSize(3);

    write(ids(3, 4)).option("path", path("t")).mode("overwrite").saveAsTable("renewed");
    assertBothRead("renewed", "3|1");
    assertThat(Path.of(first)).doesNotExist();
  }

  @Test
  void aNewTableAppearsOnlyWhenItsRowsAreWritten() {
    write(ids(0, 1).selectExpr("id")).saveAsTable("first");
    spark
        .udf()
        .register(
            "tables",
            (UDF1<Long, String>) id -> String.join(",", Child.hive("SHOW TABLES LIKE 'late'")),
            DataTypes.StringType);

    write(spark.table("first").selectExpr("id", "tables(id) AS seen")).saveAsTable("late");

    assertBothRead("late", "0|");
  }

  @Test
  void whatAKilledJobLeftDoesNotMakeAPathExist() throws IOException {
    file("t/.pixels-staging-killed/_files/part-00000.pxl", ids(0, 1));
    file("u/.pixels-staging-killed/_files/part-00000.pxl", ids(0, 1));

    write(ids(1, 2)).save(path("t"));
    write(ids(2, 3)).mode("ignore").save(path("u"));
    write(ids(3, 4)).mode("ignore").save(path("u"));

    assertFailure(() -> write(ids(4, 5)).save(path("t"))).contains("PATH_ALREADY_EXISTS");
    assertThat(rows(read().load(path("t")))).containsExactly("1|1");
    assertThat(rows(read().load(path("u")))).containsExactly("2|0");
  }

  /** Spark reports a function's failure by a checked exception that no method declares. */
  @Test
  void aFailedFunctionLeavesNoNewTable() {
    spark.udf().register("parse", (UDF1<String, Long>) Long::valueOf, DataTypes.LongType);

    assertFailure(
            () -> write(ids(0, 1).selectExpr("parse('x' || id) AS n")).saveAsTable("unparsed"))
        .contains("NumberFormatException");
    assertAbsent("unparsed");
  }

  @Test
  void aCancelledJobThatRunsAgainAddsEachRowOnce() {
    write(ids(0, 1)).saveAsTable("cancelled");
    spark.conf().set("spark.sql.files.maxRecordsPerFile", "1");
    spark
        .udf()
        .register(
            "cancel", (UDF1<Long, Long>) FailureContract::cancelAtLastRow, DataTypes.LongType);

    assertFailure(() -> ids(1, 4).selectExpr("cancel(id)", "p").write().insertInto("cancelled"))
        .containsPattern("Job \\d+ cancelled");
    ids(1, 4).write().insertInto("cancelled");

    assertBothRead("cancelled", "0|0", "1|1", "2|0", "3|1");
  }

  private static Long cancelAtLastRow(Long id) throws InterruptedException {
    if (id == 3) {
      SparkContext.getOrCreate().cancelStage(TaskContext.get().stageId());
      while (!TaskContext.get().isInterrupted()) {
        Thread.sleep(5);
      }
    }
    return id;
  }

  @Test
  void whatAKilledJobLeftIsNeverRead() throws IOException {
    write(ids(0, 1)).option("path", path("t")).saveAsTable("killed");
    file("t/.pixels-staging-killed/part-00000.pxl", ids(1, 2));

    ids(1, 2).write().insertInto("killed");

    assertBothRead("killed", "0|0", "1|1");
    assertThat(rows(read().load(path("t")))).containsExactly("0|0", "1|1");
  }

  @Test
  void twoJobsWriteDifferentPartitionsAtOnce() {
    sql("CREATE TABLE together (id BIGINT, p INT) USING pixels PARTITIONED BY (p)");
    spark.udf().register("meet", (UDF1<Long, Long>) FailureContract::meet, DataTypes.LongType);

    inParallel(rows -> rows.write().mode("overwrite").insertInto("together"));
    inParallel(rows -> write(rows).partitionBy("p").mode("append").save(path("t")));

    assertBothRead("together", "0|0", "1|1");
    assertThat(rows(read().load(path("t")))).containsExactly("0|0", "1|1");
  }

  private void inParallel(Consumer<Dataset<Row>> job) {
    CompletableFuture<Void> other =
        CompletableFuture.runAsync(
            () -> job.accept(ids(0, 1).selectExpr("meet(id) AS id", "p")),
            task -> new Thread(task).start());
    job.accept(ids(1, 2).selectExpr("meet(id) AS id", "p"));
    other.join();
  }

  private static Long meet(Long id) throws Exception {
    BOTH_WRITING.await(1, TimeUnit.MINUTES);
    return id;
  }
}
