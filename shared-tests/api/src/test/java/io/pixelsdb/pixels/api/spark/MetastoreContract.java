package io.pixelsdb.pixels.api.spark;

import static io.pixelsdb.pixels.api.child.Child.hive;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/** A contract about tables, which Hive must see as Spark does. */
abstract class MetastoreContract extends Contract {
  @Override
  SparkSession newSession() {
    return Sparks.withMetastore();
  }

  /** Hive answers a plain SELECT without starting a job. */
  void assertBothRead(String table, String... expected) {
    assertThat(rows(spark.table(table))).as("in Spark").containsExactlyInAnyOrder(expected);
    assertThat(hive("SELECT * FROM " + table)).as("in Hive").containsExactlyInAnyOrder(expected);
  }

  String location(String table) {
    return spark.sql("DESCRIBE FORMATTED " + table).collectAsList().stream()
        .filter(row -> row.getString(0).equals("Location"))
        .map(row -> row.getString(1).replaceFirst("^file:", ""))
        .findAny()
        .orElseThrow();
  }

  /** Neither the table nor its directory exists. */
  void assertAbsent(String table) {
    assertThat(spark.catalog().tableExists(table)).isFalse();
    String database =
        spark.catalog().listDatabases(spark.catalog().currentDatabase()).first().locationUri();
    assertThat(Path.of(database.replaceFirst("^file:", ""), table)).doesNotExist();
  }

  /** Uses the parser and every rule of the extension, on two tables with this prefix. */
  void assertEachHookWorks(String prefix) throws TimeoutException {
    String source = prefix + "_source";
    String copy = prefix + "_copy";
    sql("CREATE TABLE " + source + " (id BIGINT) PARTITIONED BY (p INT) STORED AS PIXELS");
    ids(0, 2).write().insertInto(source);
    write(ids(2, 3)).mode("overwrite").saveAsTable(copy);
    drain(
        spark
            .readStream()
            .table(source)
            .writeStream()
            .format("pixels")
            .queryName("checkpoint")
            .toTable(copy));

    assertBothRead(copy, "0|0", "1|1", "2|0");
    assertThat(plan(spark.table(source))).contains("BatchScan");
  }
}
