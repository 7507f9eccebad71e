package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import scala.Tuple2;

/**
 * Sends {@code toTable} to the {@link SinkCatalog}. That method refuses every Hive table that the
 * session's catalog gives it, before any rule runs. All that it asks of an extension first is to
 * parse the table's name.
 */
public final class SinkNames {
  private static final String CATALOG = "pixels_stream_sinks";
  private static final String CATALOG_SETTING = "spark.sql.catalog." + CATALOG;
  private static final String PARSE_NAME = "parseMultipartIdentifier";

  /** Enough for the parsers of other extensions that lie between the caller and this one. */
  private static final int MAX_CALL_DEPTH = 24;

  private SinkNames() {}

  /** Wraps a parser that is itself a proxy, and so lists all of its interfaces. */
  public static ParserInterface wrap(SparkSession session, ParserInterface parser) {
    return (ParserInterface)
        Proxy.newProxyInstance(
            parser.getClass().getClassLoader(),
            parser.getClass().getInterfaces(),
            (proxy, method, arguments) ->
                method.getName().equals(PARSE_NAME)
                    ? Scalas.toSeq(
                        redirect(
                            session,
                            Scalas.toList(parser.parseMultipartIdentifier((String) arguments[0]))))
                    : Proxy.getInvocationHandler(parser).invoke(parser, method, arguments));
  }

  private static List<String> redirect(SparkSession session, List<String> name) {
    if (!isAskedByToTable()
        || !Sessions.hasMetastore(session)
        || Sessions.catalog(session).isTempView(Scalas.toSeq(name))) {
      return name;
    }
    Tuple2<CatalogPlugin, Identifier> target = resolve(session, name);
    if (target._1() instanceof SinkCatalog
        || !target._1().name().equals(SinkCatalog.SESSION_CATALOG)
        || target._2().namespace().length != 1
        || !SinkCatalog.mayHold(session, target._2())) {
      return name;
    }
    List<String> redirected = List.of(CATALOG, target._2().namespace()[0], target._2().name());
    // The session keeps a catalog once it has loaded it, so the setting need not stay.
    session.conf().set(CATALOG_SETTING, SinkCatalog.class.getName());
    ((SinkCatalog) resolve(session, redirected)._1()).attach(session, target._1());
    session.conf().unset(CATALOG_SETTING);
    return redirected;
  }

  private static boolean isAskedByToTable() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(MAX_CALL_DEPTH)
                    .filter(
                        frame ->
                            frame.getClassName().startsWith("org.apache.spark.sql.")
                                && !frame.getMethodName().equals(PARSE_NAME))
                    .findFirst())
        .filter(caller -> caller.getClassName().endsWith(".DataStreamWriter"))
        .isPresent();
  }

  /** Spark finds catalogs in the settings of the thread's active session. */
  private static Tuple2<CatalogPlugin, Identifier> resolve(
      SparkSession session, List<String> name) {
    return session.withActive(
        () ->
            session
                .sessionState()
                .analyzer()
                .CatalogAndIdentifier()
                .unapply(Scalas.toSeq(name))
                .get());
  }
}
