package io.pixelsdb.pixels.spark.catalog;

import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClient;
import org.apache.spark.sql.hive.client.RawHiveTable;
import scala.Option;

/**
 * Keeps Hive from answering queries, or planning joins, from statistics that a write makes stale.
 */
public final class HiveStatistics {
  private static final String ACCURATE = "COLUMN_STATS_ACCURATE";
  private static final String ROW_COUNT = "numRows";
  private static final String UNKNOWN = "-1";

  private HiveStatistics() {}

  /** Marks the statistics of a table and of these partitions as unknown. */
  public static void forget(
      SparkSession session, CatalogTable table, List<CatalogTablePartition> partitions) {

    // Spark's own description of a table would lose what only Hive understands.
    HiveClient client =
        ((HiveExternalCatalog) session.sharedState().externalCatalog().unwrapped()).client();
    RawHiveTable stored = client.getRawHiveTable(table.database(), table.identifier().table());
    without(stored.hiveTableProps())
        .ifPresent(properties -> client.alterTableProps(stored, properties));

    List<CatalogTablePartition> changed =
        partitions.stream()
            .flatMap(
                partition ->
                    without(partition.parameters()).stream()
                        .map(
                            parameters ->
                                CaseClasses.copy(
                                    partition,
                                    Map.of("parameters", parameters, "stats", Option.empty()))))
            .toList();
    if (!changed.isEmpty()) {
      Sessions.catalog(session).alterPartitions(table.identifier(), Scalas.toSeq(changed));
    }
  }

  /** Empty if there is nothing to forget. */
  private static Optional<scala.collection.immutable.Map<String, String>> without(
      scala.collection.immutable.Map<String, String> stored) {
    Map<String, String> properties = Scalas.toMap(stored);
    properties.remove(ACCURATE);
    properties.keySet().removeIf(key -> key.startsWith("spark.sql.statistics."));
    // Without a size, Hive asks the file system. A metastore may put in the current one itself.
    Stream.of(ROW_COUNT, "rawDataSize", "totalSize", "numFiles")
        .forEach(key -> properties.computeIfPresent(key, (same, old) -> UNKNOWN));
    return properties.equals(Scalas.toMap(stored))
        ? Optional.empty()
        : Optional.of(Scalas.toScala(properties));
  }
}
