package io.pixelsdb.pixels.spark.catalog;

import static io.pixelsdb.pixels.spark.catalog.Metastores.call;

import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;

/** A table that the metastore has forgotten, but whose files are still there. */
public final class DroppedTable {
  private final SparkSession session;
  private final CatalogTable table;
  private final Object stored;
  private final List<Object> partitions = new ArrayList<>();

  private DroppedTable(SparkSession session, CatalogTable table) {
    this.session = session;
    this.table = table;
    this.stored = Metastores.storedTable(session, table);
  }

  public static DroppedTable drop(SparkSession session, CatalogTable table) {
    // Fails for a view, which has no location.
    table.location();
    DroppedTable dropped = new DroppedTable(session, table);
    Metastores.withMetastore(
        session,
        dropped.stored,
        metastore -> {
          if (table.partitionColumnNames().nonEmpty()) {
            dropped.partitions.addAll(
                (List<?>)
                    call(
                        metastore,
                        "listPartitions",
                        table.database(),
                        table.identifier().table(),
                        /* all */ (short) -1));
          }
          dropped.forgetName(metastore);
        });
    Sessions.catalog(session).refreshTable(table.identifier());
    return dropped;
  }

  /** Declares it again as it was, in place of any table that has its name now. */
  public void restore() {
    Metastores.withMetastore(
        session,
        stored,
        metastore -> {
          forgetName(metastore);
          call(metastore, "createTable", call(stored, "getTTable"));
          if (!partitions.isEmpty()) {
            call(metastore, "add_partitions", partitions);
          }
        });
    Sessions.catalog(session).refreshTable(table.identifier());
  }

  /** Deletes its directory as DROP TABLE would have, unless its successor lies there. */
  public void deleteFilesApartFrom(Path successor) throws IOException {
    Path location = new Path(table.location());
    String own = withSlash(location);
    String kept = withSlash(successor);
    if (PixelsTables.ownsItsFiles(table) && !kept.startsWith(own) && !own.startsWith(kept)) {
      FileSystem fileSystem = location.getFileSystem(session.sessionState().newHadoopConf());
      fileSystem.delete(location, /* recursive= */ true);
    }
  }

  /** Without scheme and host, since one file system may be spelled in several ways. */
  private static String withSlash(Path directory) {
    return directory.toUri().getPath().replaceFirst("/?$", "/");
  }

  private void forgetName(Object metastore) {
    call(
        metastore,
        "dropTable",
        table.database(),
        table.identifier().table(),
        /* deleteData */ false,
        /* ignoreUnknownTable */ true);
  }
}
