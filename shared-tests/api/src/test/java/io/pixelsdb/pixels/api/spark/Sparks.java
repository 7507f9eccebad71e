package io.pixelsdb.pixels.api.spark;

import static io.pixelsdb.pixels.api.child.Child.hive;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.Option;

/** The Spark of this JVM. Only one context can run at a time, and it fixes the kind of catalog. */
final class Sparks {
  static final String PIXELS = "io.pixelsdb.pixels.spark.PixelsExtension";

  private static SparkSession root;
  private static String rootCatalog = "";

  private Sparks() {}

  /** A new session with Spark's in-memory catalog, and Kryo. */
  static SparkSession inMemory() {
    return session("in-memory", "org.apache.spark.serializer.KryoSerializer");
  }

  /** A new session on the warehouse's metastore, in a database of this version's own. */
  static SparkSession withMetastore() {
    return inOwnDatabase(session("hive", "org.apache.spark.serializer.JavaSerializer"));
  }

  /** A new session beside the given one with just these extensions, in this order. */
  static SparkSession withExtensions(
      SparkSession sibling, Map<String, String> settings, String... names) {
    try {
      SparkSessionExtensions extensions = new SparkSessionExtensions();
      for (String name : names) {
        @SuppressWarnings("unchecked")
        Function1<SparkSessionExtensions, ?> extension =
            Class.forName(name).asSubclass(Function1.class).getConstructor().newInstance();
        extension.apply(extensions);
      }
      SparkSession session = construct(sibling, extensions);
      settings.forEach(session.conf()::set);
      SparkSession.setActiveSession(session);
      return rootCatalog.equals("hive") ? inOwnDatabase(session) : session;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot make a session", e);
    }
  }

  /** Spark's builder would add every extension that has a service file. */
  private static SparkSession construct(SparkSession sibling, SparkSessionExtensions extensions)
      throws ReflectiveOperationException {
    Constructor<?> constructor =
        Arrays.stream(sibling.getClass().getDeclaredConstructors())
            .filter(candidate ->
                List.of(candidate.getParameterTypes()).contains(SparkSessionExtensions.class))
            .findAny()
            .orElseThrow();
    Object[] arguments = new Object[constructor.getParameterCount()];
    Arrays.fill(arguments, scala.collection.immutable.Map$.MODULE$.empty());
    arguments[0] = sibling.sparkContext();
    arguments[1] = Option.apply(sibling.sharedState());
    arguments[2] = Option.empty();
    arguments[3] = extensions;
    constructor.setAccessible(true);
    return (SparkSession) constructor.newInstance(arguments);
  }

  private static SparkSession session(String catalog, String serializer) {
    if (!catalog.equals(rootCatalog)) {
      if (root != null) {
        root.stop();
      }
      root =
          SparkSession.builder()
              .config("spark.sql.catalogImplementation", catalog)
              .config("spark.serializer", serializer)
              .getOrCreate();
      rootCatalog = catalog;
      if (catalog.equals("hive")) {
        hive("CREATE DATABASE " + database());
        hive("USE " + database());
      }
    }
    SparkSession session = root.newSession();
    SparkSession.setActiveSession(session);
    return session;
  }

  private static SparkSession inOwnDatabase(SparkSession session) {
    session.catalog().setCurrentDatabase(database());
    return session;
  }

  private static String database() {
    return "spark_" + root.version().replace('.', '_');
  }
}
