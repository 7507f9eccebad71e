package io.pixelsdb.pixels.spark.catalog;

import io.pixelsdb.pixels.format.internal.table.UnfinishedTables;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.hive.PixelsStorageFormat;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Recognizes and defines Pixels tables. */
public final class PixelsTables {
  private PixelsTables() {}

  public static boolean isPixels(CatalogStorageFormat storage) {
    return storage.serde().contains(PixelsStorageFormat.SERDE);
  }

  public static boolean isPixels(CatalogTable table) {
    return DDLUtils.isHiveTable(table) && isPixels(table.storage());
  }

  /** Whether the name is that of a Pixels table, and not of a view or of nothing. */
  public static boolean isPixels(SparkSession session, TableIdentifier name) {
    SessionCatalog catalog = Sessions.catalog(session);
    return !catalog.isTempView(name)
        && catalog.tableExists(name)
        && isPixels(Sessions.table(session, name));
  }

  public static boolean isPixelsProvider(Option<String> provider) {
    return Scalas.toOptional(provider)
        .filter(name ->
            name.equalsIgnoreCase(SourceOptions.FORMAT_NAME)
                || name.startsWith("io.pixelsdb.pixels.spark."))
        .isPresent();
  }

  /** Returns the storage with the three classes of Pixels. */
  public static CatalogStorageFormat asPixels(CatalogStorageFormat storage) {
    return CaseClasses.copy(
        storage,
        Map.of(
            "serde", Option.apply(PixelsStorageFormat.SERDE),
            "inputFormat", Option.apply(PixelsStorageFormat.INPUT_FORMAT),
            "outputFormat", Option.apply(PixelsStorageFormat.OUTPUT_FORMAT)));
  }

  /** The options for reading or writing the table's files: its settings, name and columns. */
  public static Map<String, String> options(SparkSession session, CatalogTable table) {
    Map<String, String> options = new TreeMap<>(Scalas.toMap(table.storage().properties()));
    options.putAll(Scalas.toMap(table.properties()));
    options
        .keySet()
        .removeIf(key -> !key.startsWith("pixels.") && !key.equalsIgnoreCase("maxRecordsPerFile"));
    String database =
        Scalas.toOptional(table.identifier().database())
            .orElseGet(() -> Sessions.catalog(session).getCurrentDatabase());
    options.put(SourceOptions.TABLE_NAME, database + "." + table.identifier().table());
    options.put(SourceOptions.TABLE_SCHEMA, SparkTypes.ofTable(table.dataSchema()).toString());
    return options;
  }

  /** Refuses a definition that one of the engines could not use. */
  public static void checkDefinition(CatalogTable table) {
    checkMetastoreTypes(table.partitionSchema());
    checkDataColumns(table.dataSchema());
    Settings.validate(Scalas.toMap(table.properties())::get);
    Settings.validate(Scalas.toMap(table.storage().properties())::get);
  }

  /** Refuses a column that the files or the metastore could not hold. */
  public static void checkDataColumns(StructType columns) {
    checkMetastoreTypes(columns);
    SparkTypes.ofTable(columns);
  }

  private static void checkMetastoreTypes(StructType columns) {
    for (StructField field : columns.fields()) {
      if (!SparkTypes.withoutWallClock(field.dataType()).equals(field.dataType())) {
        throw new IllegalArgumentException(
            "Column '"
                + field.name()
                + "' has type TIMESTAMP_NTZ, which a Hive metastore cannot store. Use TIMESTAMP in a table; files under a path can hold both");
      }
    }
  }

  /** Refuses a table whose committed files only Hive knows, or that has yet to get its rows. */
  public static void checkReadable(CatalogTable table) {
    UnfinishedTables.check(table.qualifiedName(), Scalas.toMap(table.properties())::get);
    if (hasProperty(table, "transactional")) {
      throw new UnsupportedOperationException(
          "Spark cannot use the transactional table "
              + table.qualifiedName()
              + ": only Hive knows which of its files are committed");
    }
  }

  /** Refuses a table that Hive would read wrongly after Spark had written to it. */
  public static void checkWritable(CatalogTable table) {
    checkReadable(table);
    if (table.bucketSpec().isDefined()) {
      throw new UnsupportedOperationException(
          "Spark cannot write the bucketed table "
              + table.qualifiedName()
              + ": it does not put rows into buckets as Hive does. Insert through Hive");
    }
  }

  /**
   * Whether the files are the table's own. Hive 4 calls such tables external too, and marks them.
   */
  public static boolean ownsItsFiles(CatalogTable table) {
    return table.tableType().equals(CatalogTableType.MANAGED())
        || hasProperty(table, "external.table.purge");
  }

  private static boolean hasProperty(CatalogTable table, String key) {
    return Boolean.parseBoolean(Scalas.toMap(table.properties()).get(key));
  }
}
