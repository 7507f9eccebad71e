package io.pixelsdb.pixels.spark.catalog;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClient;
import org.apache.spark.sql.hive.client.RawHiveTable;

/**
 * Reaches the metastore below Spark's catalog, which has its own description of each table. The
 * client has a class loader of its own, so Hive's objects are used by reflection.
 */
public final class Metastores {
  private static final String HIVE_PACKAGE = "org.apache.hadoop.hive.ql.metadata.";

  private Metastores() {}

  /** Not by Spark's own description of a table, which would lose what only Hive understands. */
  public static void changeProperties(
      SparkSession session,
      CatalogTable table,
      UnaryOperator<scala.collection.immutable.Map<String, String>> change) {
    HiveClient client = client(session);
    RawHiveTable stored = client.getRawHiveTable(table.database(), table.identifier().table());
    scala.collection.immutable.Map<String, String> properties =
        change.apply(stored.hiveTableProps());
    if (!properties.equals(stored.hiveTableProps())) {
      client.alterTableProps(stored, properties);
    }
  }

  static HiveClient client(SparkSession session) {
    return ((HiveExternalCatalog) session.sharedState().externalCatalog().unwrapped()).client();
  }

  /** Hive's own description of the table. */
  static Object storedTable(SparkSession session, CatalogTable table) {
    return client(session).getRawHiveTable(table.database(), table.identifier().table()).rawTable();
  }

  /**
   * Adds partitions that inherit all that the table declares, unless they exist. With the client of
   * Hive 4, Spark's catalog would give them no buckets, and fail if a column's name has capitals.
   */
  static void addPartitions(
      SparkSession session, CatalogTable table, List<CatalogTablePartition> partitions) {
    Object stored = storedTable(session, table);
    withMetastore(
        session,
        stored,
        metastore -> {
          List<Object> added = new ArrayList<>();
          for (CatalogTablePartition partition : partitions) {
            Object described =
                callStatic(
                    stored,
                    "Partition",
                    "createMetaPartitionObject",
                    stored,
                    Scalas.toMap(partition.spec()),
                    new Path(partition.location()));
            call(described, "setParameters", Scalas.toMap(partition.parameters()));
            // Spark puts no rows into directories of skewed values.
            call(call(described, "getSd"), "setStoredAsSubDirectories", false);
            added.add(described);
          }
          call(metastore, "add_partitions", added, /* ifNotExists */ true, /* needResults */ false);
        });
  }

  /** Stores the parameters of partitions. Spark's catalog would erase their buckets with it. */
  static void setParameters(
      SparkSession session, CatalogTable table, List<CatalogTablePartition> partitions) {
    String name = table.identifier().table();
    List<String> columns = Scalas.toList(table.partitionColumnNames());
    withMetastore(
        session,
        storedTable(session, table),
        metastore -> {
          List<Object> changed = new ArrayList<>();
          for (CatalogTablePartition partition : partitions) {
            List<String> values = columns.stream().map(partition.spec()::apply).toList();
            Object stored = call(metastore, "getPartition", table.database(), name, values);
            call(stored, "setParameters", Scalas.toMap(partition.parameters()));
            changed.add(stored);
          }
          call(metastore, "alter_partitions", table.database(), name, changed);
        });
  }

  static Object call(Object target, String method, Object... arguments) {
    return reflect(method, () -> MethodUtils.invokeMethod(target, method, arguments));
  }

  /** Under the client's lock, and with its connection as the thread's. */
  static void withMetastore(SparkSession session, Object table, Consumer<Object> action) {
    client(session)
        .withHiveState(() -> {
          action.accept(call(callStatic(table, "Hive", "get"), "getMSC"));
          return true;
        });
  }

  /** Finds the class beside that of a stored table. */
  private static Object callStatic(
      Object table, String className, String method, Object... arguments) {
    ClassLoader loader = table.getClass().getClassLoader();
    return reflect(
        method,
        () ->
            MethodUtils.invokeStaticMethod(
                loader.loadClass(HIVE_PACKAGE + className), method, arguments));
  }

  @FunctionalInterface
  private interface Call {
    Object run() throws ReflectiveOperationException;
  }

  private static Object reflect(String method, Call call) {
    try {
      return call.run();
    } catch (InvocationTargetException e) {
      throw Scalas.raise(Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call " + method + " on this version of Hive", e);
    }
  }
}
