package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import scala.Option;

/** Stops a stream once its table has rows that a listing of its directory would miss. */
final class TableWatch {
  /** An idle stream looks for files a hundred times a second, which would swamp a metastore. */
  private static final long MIN_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final int PAUSE_PER_CHECK_TIME = 20;

  private final SparkSession session;
  private final TableIdentifier name;
  private final Path directory;
  private long dueNanos = System.nanoTime();

  TableWatch(SparkSession session, TableIdentifier name, Path directory) {
    this.session = session;
    this.name = name;
    this.directory = directory;
  }

  void checkIfDue() {
    long start = System.nanoTime();
    if (start - dueNanos < 0) {
      return;
    }
    CatalogTable table = Sessions.table(session, name);
    if (!new Path(new Path(table.location()).toString()).equals(directory)) {
      throw new UnsupportedOperationException(
          "Cannot stream from "
              + table.qualifiedName()
              + ": it has moved from "
              + directory
              + " to "
              + table.location());
    }
    check(session, table);
    long end = System.nanoTime();
    dueNanos = end + Math.max(MIN_PAUSE_NANOS, PAUSE_PER_CHECK_TIME * (end - start));
  }

  static void check(SparkSession session, CatalogTable table) {
    if (table.partitionColumnNames().nonEmpty()) {
      Scalas.<CatalogTablePartition>toList(
              Sessions.catalog(session).listPartitions(table.identifier(), Option.empty()))
          .forEach(partition -> checkStreamable(table, partition));
    }
  }

  /** The file source knows a partition's values only from the names of its directories. */
  private static boolean liesInPlace(CatalogTable table, CatalogTablePartition partition) {
    List<String> columns = Scalas.toList(table.partitionColumnNames());
    Path directory = new Path(partition.location());
    for (int i = columns.size() - 1; i >= 0; i--) {
      String[] name = ExternalCatalogUtils.unescapePathName(directory.getName()).split("=", 2);
      if (name.length != 2
          || !name[0].equalsIgnoreCase(columns.get(i))
          || !partition.spec().get(columns.get(i)).contains(name[1])) {
        return false;
      }
      directory = directory.getParent();
    }
    return directory.equals(new Path(new Path(table.location()).toString()));
  }

  private static void checkStreamable(CatalogTable table, CatalogTablePartition partition) {
    if (!liesInPlace(table, partition) || !PixelsTables.isPixels(partition.storage())) {
      throw new UnsupportedOperationException(
          "Cannot stream from "
              + table.qualifiedName()
              + ": its partition "
              + Scalas.toMap(partition.spec())
              + " is in another format, or has a location of its own. A stream reads only Pixels files under the table's directory");
    }
  }
}
