package io.pixelsdb.pixels.spark.catalog;

import static io.pixelsdb.pixels.spark.catalog.Metastores.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;

/**
 * Finds what Spark would erase by storing its own description of a table or of a partition, which
 * has no place for some of what Hive can declare.
 */
public final class HiveOnlyTraits {
  /** What a command writes back to the metastore. */
  public enum Part {
    COLUMNS,
    TABLE,
    PARTITIONS
  }

  private static final int DESCENDING = 0;

  private HiveOnlyTraits() {}

  /** Refuses a command that would erase something. */
  public static void checkKept(SparkSession session, CatalogTable table, Part part) {
    List<String> lost = lostWith(session, table, part);
    if (!lost.isEmpty()) {
      throw new UnsupportedOperationException(
          "Spark cannot run this statement on "
              + table.qualifiedName()
              + " without erasing "
              + String.join(" and ", lost)
              + ". Run it in Hive");
    }
  }

  /** Spark's own description of a table leaves out an order that is not ascending. */
  public static boolean hasSortedBuckets(SparkSession session, CatalogTable table) {
    return !((List<?>) call(Metastores.storedTable(session, table), "getSortCols")).isEmpty();
  }

  public static List<String> lostWith(SparkSession session, CatalogTable table, Part part) {
    if (part == Part.PARTITIONS && table.partitionColumnNames().isEmpty()) {
      return List.of();
    }
    Object stored = Metastores.storedTable(session, table);
    List<String> lost = new ArrayList<>();
    if (part == Part.PARTITIONS) {
      if (table.bucketSpec().isDefined()) {
        lost.add("the buckets of its partitions");
      }
    } else {
      for (Object column : (List<?>) call(stored, part == Part.TABLE ? "getAllCols" : "getCols")) {
        String type = call(column, "getType").toString().toUpperCase(Locale.ROOT);
        if (type.contains("WITH LOCAL TIME ZONE")) {
          lost.add("the type " + type + " of column '" + call(column, "getName") + "'");
        }
      }
    }
    if (part == Part.TABLE
        && ((List<?>) call(stored, "getSortCols"))
            .stream().anyMatch(column -> call(column, "getOrder").equals(DESCENDING))) {
      lost.add("its SORTED BY ... DESC");
    }
    if (part != Part.COLUMNS && !((List<?>) call(stored, "getSkewedColNames")).isEmpty()) {
      lost.add("its SKEWED BY");
    }
    return List.copyOf(lost);
  }
}
