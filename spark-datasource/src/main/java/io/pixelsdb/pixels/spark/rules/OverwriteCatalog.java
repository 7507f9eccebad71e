package io.pixelsdb.pixels.spark.rules;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.spark.files.SaveAsTableCalls;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.interop.TableNames;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Spark 3's {@code saveAsTable} from dropping a table before the new rows are written. It
 * does so with any table of the session's catalog that it finds. This catalog hides the table from
 * an overwrite, which then comes to {@link ResolveOverwrites} as a plan.
 */
public final class OverwriteCatalog extends DelegatingCatalogExtension {
  private static final String NAME = "pixels_saved_tables";

  private volatile @Nullable SparkSession session;

  /** Sends a call that saves Pixels files to an existing table here. */
  public static List<String> redirect(SparkSession session, List<String> name) {
    if (!SaveAsTableCalls.take()
        || !session.version().startsWith("3.")
        || !TableNames.isAskedBy("DataFrameWriter")) {
      return name;
    }
    Optional<TableIdentifier> table =
        TableNames.inMetastore(session, name)
            .filter(Sessions.catalog(session)::tableExists)
            .filter(found ->
                !Sessions.table(session, found).tableType().equals(CatalogTableType.VIEW()));
    if (table.isEmpty()) {
      return name;
    }
    List<String> redirected =
        TableNames.inCatalog(session, NAME, OverwriteCatalog.class, table.get());
    OverwriteCatalog catalog = (OverwriteCatalog) TableNames.catalogOf(session, redirected);
    catalog.session = session;
    catalog.setDelegateCatalog(TableNames.catalogOf(session, name));
    return redirected;
  }

  @Override
  public String name() {
    return NAME;
  }

  /** With a V1 table, {@code saveAsTable} goes on as if it had never come here. */
  @Override
  public Table loadTable(Identifier name) {
    return new V1Table(Sessions.table(requireNonNull(session), TableNames.of(name)));
  }

  @Override
  public Table loadTable(Identifier name, Set<TableWritePrivilege> privileges)
      throws NoSuchTableException {
    if (privileges.contains(TableWritePrivilege.DELETE)) {
      throw new NoSuchTableException(name);
    }
    return loadTable(name);
  }
}
