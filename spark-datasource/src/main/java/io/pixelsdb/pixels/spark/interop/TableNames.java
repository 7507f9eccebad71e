package io.pixelsdb.pixels.spark.interop;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import scala.Option;
import scala.Tuple2;

/**
 * Sends a writer to a catalog of ours. Spark's writers act on a table before any rule runs, and all
 * that they ask of an extension first is to parse its name.
 */
public final class TableNames {
  public static final String SESSION_CATALOG = "spark_catalog";

  public static final String PARSE_NAME = "parseMultipartIdentifier";

  /** Enough for the parsers of other extensions that lie between the caller and this one. */
  private static final int MAX_CALL_DEPTH = 48;

  private TableNames() {}

  /** Whether it is Spark's class with this simple name that is having a name parsed. */
  public static boolean isAskedBy(String writer) {
    return StackWalker.getInstance()
        .walk(frames ->
            frames
                .limit(MAX_CALL_DEPTH)
                .filter(frame ->
                    frame.getClassName().startsWith("org.apache.spark.sql.")
                        && !frame.getMethodName().equals(PARSE_NAME))
                .findFirst())
        .filter(caller -> caller.getClassName().endsWith("." + writer))
        .isPresent();
  }

  /** The table of the metastore that a name stands for, whether or not it exists. */
  public static Optional<TableIdentifier> inMetastore(SparkSession session, List<String> name) {
    Tuple2<CatalogPlugin, Identifier> target = resolve(session, name);
    return Sessions.hasMetastore(session)
            && target._1().name().equals(SESSION_CATALOG)
            && target._2().namespace().length == 1
        ? Optional.of(of(target._2()))
        : Optional.empty();
  }

  public static TableIdentifier of(Identifier name) {
    return new TableIdentifier(name.name(), Option.apply(name.namespace()[0]));
  }

  /** Returns the table's name in a catalog of this class, which the session loads if need be. */
  public static List<String> inCatalog(
      SparkSession session,
      String catalog,
      Class<? extends CatalogPlugin> type,
      TableIdentifier table) {
    List<String> name = List.of(catalog, table.database().get(), table.table());
    // The session keeps a catalog once it has loaded it, so the setting need not stay.
    String setting = "spark.sql.catalog." + catalog;
    synchronized (session) {
      session.conf().set(setting, type.getName());
      catalogOf(session, name);
      session.conf().unset(setting);
    }
    return name;
  }

  public static CatalogPlugin catalogOf(SparkSession session, List<String> name) {
    return resolve(session, name)._1();
  }

  /** Spark finds catalogs in the settings of the thread's active session. */
  private static Tuple2<CatalogPlugin, Identifier> resolve(
      SparkSession session, List<String> name) {
    return session.withActive(() ->
        session.sessionState().analyzer().CatalogAndIdentifier().unapply(Scalas.toSeq(name)).get());
  }
}
