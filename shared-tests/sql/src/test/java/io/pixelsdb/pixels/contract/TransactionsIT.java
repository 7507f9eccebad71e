package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An insert-only transactional table shows its committed rows, or is refused. */
class TransactionsIT extends Contract {
  @EveryVersion
  @Test
  void noEngineShowsTheRowsOfAnAbortedInsert(@TempDir Path home) throws IOException {
    assumeTrue(
        HIVE.is(EngineVersion.HIVE_3_1),
        "Only its jars can make a metastore's tables for transactions");
    Path table = outside("t");
    try (LocalWarehouse warehouse = LocalWarehouse.open(home)) {
      Engine hive =
          warehouse.start(
              SharedWarehouse.HIVE_OPTIONS
                  // It makes those tables, and lets a statement be aborted after it has written.
                  .withSetting("hive.in.test", "true")
                  .withSetting("hive.support.concurrency", "true")
                  .withSetting(
                      "hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager"));
      List.of(
              "CREATE TABLE t (id INT) STORED AS PIXELS"
                  + location(table)
                  + " TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')",
              "INSERT INTO t VALUES (1)",
              "INSERT OVERWRITE TABLE t VALUES (2)",
              "SET hive.test.rollbacktxn=true",
              "INSERT INTO t VALUES (30)",
              "SET hive.test.rollbacktxn=false",
              "INSERT INTO t VALUES (4)")
          .forEach(hive::execute);

      assertThat(DataFiles.under(table).toString())
          .contains("delta_0000001", "base_0000002", "delta_0000003", "delta_0000004");
      assertThat(hive.query("SELECT * FROM t"))
          .containsExactlyInAnyOrder(List.of("2"), List.of("4"));
      assertThat(hive.query("SELECT sum(id), count(*) FROM t")).containsExactly(List.of("6", "2"));
    }

    SPARK.refuses("SELECT * FROM pixels.`" + table + "`", "transactional");
    forEachMetastore(SPARK, "CREATE EXTERNAL TABLE t (id INT) STORED AS PIXELS" + location(table));
    assertRefused("SELECT * FROM t", "transactional");
  }
}
