package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.interop.TableNames;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;

/**
 * Sends {@code toTable} to the {@link SinkCatalog}. That method refuses every Hive table that the
 * session's catalog gives it.
 */
public final class SinkNames {
  private static final String CATALOG = "pixels_stream_sinks";

  private SinkNames() {}

  public static List<String> redirect(SparkSession session, List<String> name) {
    if (!TableNames.isAskedBy("DataStreamWriter")
        || Sessions.catalog(session).isTempView(Scalas.toSeq(name))) {
      return name;
    }
    CatalogPlugin original = TableNames.catalogOf(session, name);
    Optional<TableIdentifier> table =
        TableNames.inMetastore(session, name).filter(found -> SinkCatalog.mayHold(session, found));
    if (original instanceof SinkCatalog || table.isEmpty()) {
      return name;
    }
    List<String> redirected =
        TableNames.inCatalog(session, CATALOG, SinkCatalog.class, table.get());
    ((SinkCatalog) TableNames.catalogOf(session, redirected)).attach(session, original);
    return redirected;
  }
}
