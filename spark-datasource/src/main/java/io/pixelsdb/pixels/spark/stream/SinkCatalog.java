package io.pixelsdb.pixels.spark.stream;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.interop.TableNames;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.jspecify.annotations.Nullable;

/**
 * The session's catalog as {@code toTable} sees it: the same in name and in all else, but that a
 * Pixels table accepts a stream.
 */
public final class SinkCatalog extends DelegatingCatalogExtension {

  private volatile @Nullable SparkSession session;

  /** Whether the table is a Pixels table, or is yet to be made, in a format that is not known. */
  static boolean mayHold(SparkSession session, TableIdentifier name) {
    return find(session, name).map(PixelsTables::isPixels).orElse(true);
  }

  void attach(SparkSession owner, CatalogPlugin sessionCatalog) {
    session = owner;
    setDelegateCatalog(sessionCatalog);
  }

  /** Spark may ask before this catalog is attached. */
  @Override
  public String name() {
    return TableNames.SESSION_CATALOG;
  }

  @Override
  public Table loadTable(Identifier name) throws NoSuchTableException {
    Optional<CatalogTable> table =
        find(requireNonNull(session), TableNames.of(name)).filter(PixelsTables::isPixels);
    return table.isPresent() ? new SinkTarget(table.get()) : super.loadTable(name);
  }

  private static Optional<CatalogTable> find(SparkSession session, TableIdentifier table) {
    return Sessions.catalog(session).tableExists(table)
        ? Optional.of(Sessions.table(session, table))
        : Optional.empty();
  }
}
