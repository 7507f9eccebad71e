package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.hadoop.Compaction;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;

/** Streams from one path to another. */
public final class PathStreamContract extends Contract {
  @Override
  SparkSession newSession() {
    return Sparks.inMemory();
  }

  @Test
  void aRestartedStreamCopiesEachRowOnce() throws Exception {
    write(ids(0, 3)).save(path("in"));
    copy();
    write(ids(3, 5)).mode("append").save(path("in"));
    copy();
    // The sink's log does not know this file, as it would not know that of a failed batch.
    file("out/p=0/stray", ids(9, 10).select("id"));

    assertThat(rows(read().load(path("out")))).containsExactly("1|1", "2|0", "3|1", "4|0");
  }

  @Test
  void aStreamReadsTheFoldersOfAHiveUnion() throws Exception {
    file("in/000000_0", ids(1, 2));
    file("in/HIVE_UNION_SUBDIR_1/000000_0", ids(2, 3));
    copy();

    assertThat(rows(read().load(path("out")))).containsExactly("1|1", "2|0");
  }

  @Test
  void aRunningStreamFindsTheFirstFolderOfAUnion() throws Exception {
    file("in/000000_0", ids(1, 2));
    StreamingQuery query = start();
    query.processAllAvailable();
    file("in/HIVE_UNION_SUBDIR_1/000000_0", ids(2, 3));
    drain(query);
    file("in/HIVE_UNION_SUBDIR_2/000000_0", ids(3, 4));
    copy();

    assertThat(rows(read().load(path("out")))).containsExactly("1|1", "2|0", "3|1");
  }

  @Test
  void aStreamFromAnEmptyDirectoryFindsItsPartitions() throws Exception {
    Files.createDirectory(directory.resolve("in"));
    StreamingQuery query = start();
    query.processAllAvailable();
    file("in/p=7/000000_0", ids(1, 2).select("id"));
    drain(query);

    assertThat(rows(read().load(path("out")))).containsExactly("1|7");
  }

  @Test
  void aStreamReadsFilesThatWereMergedBeforeItBeganAndRefusesLaterOnes() throws Exception {
    file("in/a", ids(1, 2));
    file("in/b", ids(2, 3));
    compact();
    copy();
    file("in/c", ids(3, 4));
    copy();
    compact();

    assertThatThrownBy(this::copy).hasStackTraceContaining("a compaction made it");
    assertThat(rows(read().load(path("out")))).containsExactly("1|1", "2|0", "3|1");
  }

  private void compact() throws IOException {
    Compaction.plan(
            List.of(new org.apache.hadoop.fs.Path(path("in"))),
            new Configuration(),
            CompactOptions.from(Map.of("pixels.compact.grace.seconds", "1")::get))
        .run();
  }

  private void copy() throws TimeoutException {
    drain(start());
  }

  private StreamingQuery start() {
    return spark
        .readStream()
        .format("pixels")
        .schema("id BIGINT, p INT")
        .load(path("in"))
        .where("id > 0")
        .writeStream()
        .format("pixels")
        .partitionBy("p")
        .queryName("checkpoint")
        .start(path("out"));
  }
}
