package io.pixelsdb.pixels.spark.catalog;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClient;

/** Reaches the metastore below Spark's catalog, which has its own description of each table. */
final class Metastores {
  private Metastores() {}

  static HiveClient client(SparkSession session) {
    return ((HiveExternalCatalog) session.sharedState().externalCatalog().unwrapped()).client();
  }

  /**
   * Spark 4's catalog cannot add partitions if the name of their column has capitals: it gives the
   * client its own description of the table. The client of Spark 3.5 takes only the table's name.
   */
  static void addPartitions(
      SparkSession session, CatalogTable table, List<CatalogTablePartition> partitions) {
    HiveClient client = client(session);
    Method create =
        Arrays.stream(HiveClient.class.getMethods())
            .filter(method -> method.getName().equals("createPartitions"))
            .findAny()
            .orElseThrow();
    String name = table.identifier().table();
    try {
      if (create.getParameterTypes()[0] == CatalogTable.class) {
        create.invoke(
            client, client.getTable(table.database(), name), Scalas.toSeq(partitions), true);
      } else {
        create.invoke(client, table.database(), name, Scalas.toSeq(partitions), true);
      }
    } catch (ReflectiveOperationException e) {
      throw Scalas.raise(Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
