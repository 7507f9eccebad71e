package io.pixelsdb.pixels.api.spark;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session that also has Iceberg's extension, and Iceberg's catalog as its own. */
public final class IcebergContract extends MetastoreContract {
  private static final String ICEBERG =
      "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";

  @ParameterizedTest(name = "Pixels first: {0}")
  @ValueSource(booleans = {true, false})
  void bothFormatsWork(boolean pixelsFirst) throws Exception {
    use(
        Sparks.withExtensions(
            spark,
            Map.of(
                "spark.sql.catalog.spark_catalog", "org.apache.iceberg.spark.SparkSessionCatalog",
                "spark.sql.catalog.spark_catalog.type", "hadoop",
                "spark.sql.catalog.spark_catalog.warehouse", path("iceberg")),
            pixelsFirst
                ? new String[] {Sparks.PIXELS, ICEBERG}
                : new String[] {ICEBERG, Sparks.PIXELS}));
    String prefix = "beside_" + pixelsFirst;
    assertEachHookWorks(prefix);

    drain(
        spark
            .readStream()
            .table(prefix + "_source")
            .writeStream()
            .format("iceberg")
            .queryName("other")
            .toTable("berg"));
    // Only Iceberg's parser knows this statement.
    sql("ALTER TABLE berg WRITE ORDERED BY id");
    sql(
        "CREATE TABLE "
            + prefix
            + " USING pixels AS SELECT id FROM berg JOIN "
            + prefix
            + "_copy USING (id)");
    assertBothRead(prefix, "0", "1");
  }
}
