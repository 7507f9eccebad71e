package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One task with a heap of 1 GB keeps a thousand files open, since its rows are not sorted. */
class ManyPartitionsIT extends Contract {
  @ParameterizedTest
  @CsvSource({
    "HIVE, hive.optimize.sort.dynamic.partition.threshold=-1 hive.stats.autogather=false hive.exec.max.dynamic.partitions.pernode=1000",
    "SPARK, spark.sql.maxConcurrentOutputFileWriters=1001"
  })
  void writesAThousandPartitions(Client writer, String settings) throws IOException {
    createNumbers(20_000);
    create(writer, "(id INT, s STRING, d DECIMAL(30,2)) PARTITIONED BY (p INT)");
    String source = writer == SPARK ? "(SELECT /*+ COALESCE(1) */ id FROM numbers) n" : "numbers";

    writer.with(
        settings,
        () ->
            writer.run(
                "INSERT INTO t PARTITION (p) SELECT id, concat('n', id), id, id % 1000 FROM "
                    + source));

    assertThat(DataFiles.under(directory("t"))).hasSize(1000);
    assertRows(SPARK, "SELECT count(DISTINCT p), count(s), sum(id) FROM t", "1000|20000|200010000");
    assertRows(HIVE, "SELECT s FROM t WHERE p = 999 AND id < 2000", "n999", "n1999");
  }

  @Test
  void overwritesHundredsOfPartitions() {
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");
    SPARK.run(
        "INSERT INTO t SELECT id, id FROM range(210)",
        "INSERT OVERWRITE t SELECT id + 1, id FROM range(210)");

    assertRows("SELECT count(id), sum(id) FROM t WHERE abs(p) < 205", "205|21115");
  }
}
