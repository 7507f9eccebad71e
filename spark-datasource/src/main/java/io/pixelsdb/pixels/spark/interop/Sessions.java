package io.pixelsdb.pixels.spark.interop;

import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;

/** Questions to a session. */
public final class Sessions {
  private Sessions() {}

  /** Whether its tables are in a Hive metastore, rather than in Spark's memory. */
  public static boolean hasMetastore(SparkSession session) {
    return session
        .sessionState()
        .conf()
        .getConfString("spark.sql.catalogImplementation")
        .equals("hive");
  }

  public static boolean hasExtension(SparkSession session) {
    return session
        .sessionState()
        .analyzer()
        .extendedResolutionRules()
        .exists(rule -> rule.ruleName().startsWith("io.pixelsdb.pixels.spark."));
  }

  public static CatalogTable table(SparkSession session, TableIdentifier name) {
    try {
      return catalog(session).getTableMetadata(name);
    } catch (AnalysisException e) {
      throw Scalas.raise(e);
    }
  }

  public static SessionCatalog catalog(SparkSession session) {
    return session.sessionState().catalog();
  }
}
