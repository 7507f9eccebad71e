package io.pixelsdb.pixels.local;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The engines that a warehouse can start. A plain build provides {@link #HIVE_4_1} and {@link
 * #SPARK_4_3}; the others need the Maven profile {@code all-versions}. One that needs an older Java
 * runs on the JDK that {@code JAVA8_HOME} or {@code JAVA17_HOME} names.
 */
public enum EngineVersion {
  /** Runs on MapReduce, with a metastore of its own. */
  HIVE_2_3("Hive", "2.3", 17),
  /** Runs on MapReduce, with a metastore of its own. */
  HIVE_3_1("Hive", "3.1", 8),
  /**
   * Runs on MapReduce as HiveServer2, reached through JDBC, and gets the Pixels jar by {@code ADD
   * JAR}. Nested values come as the server prints them.
   */
  HIVE_4_0("Hive", "4.0", 17),
  /** Runs on Tez, and on MapReduce after {@code SET hive.execution.engine=mr}. */
  HIVE_4_1("Hive", "4.1", 25),
  /** Runs on Tez. */
  HIVE_4_2("Hive", "4.2", 25),
  SPARK_3_5("Spark", "3.5", 17),
  SPARK_4_1("Spark", "4.1", 17),
  SPARK_4_3("Spark", "4.3", 25);

  private final String product;
  private final String number;

  private final int javaRelease;

  EngineVersion(String product, String number, int javaRelease) {
    this.javaRelease = javaRelease;
    this.product = product;
    this.number = number;
  }

  public boolean isHive() {
    return product.equals("Hive");
  }

  /**
   * Whether it uses the warehouse's metastore. If not, it has an embedded one whose tables no other
   * version sees, and a warehouse can run only one such engine at a time.
   */
  public boolean sharesMetastore() {
    // 2.3 makes calls that the metastore no longer has, and 3.1's partition filters crash it.
    return this != HIVE_2_3 && this != HIVE_3_1;
  }

  /** The packaged jar that gives this engine the Pixels format. */
  public Path pixelsJar() {
    if (isHive()) {
      return Build.fullJar("hive-serde", "pixels-hive");
    }
    String line = this == SPARK_3_5 ? "spark-3.5" : "spark-4";
    return Build.fullJar("spark-datasource/" + line, "pixels-" + line);
  }

  /** The name for people, such as "Hive 4.1". */
  @Override
  public String toString() {
    return product + " " + number;
  }

  /** The name of the runtime module, also used for files, such as "hive-4.1". */
  String id() {
    return product.toLowerCase(Locale.ROOT) + "-" + number;
  }

  int javaRelease() {
    return javaRelease;
  }

  public Path javaHome() {
    if (javaRelease >= 25) {
      return Path.of(System.getProperty("java.home"));
    }
    String variable = "JAVA" + javaRelease + "_HOME";
    Path home = Path.of(System.getenv().getOrDefault(variable, ""));
    if (!Files.isExecutable(home.resolve("bin/java"))) {
      throw new EngineException(
          this + " needs JDK " + javaRelease + ". Set " + variable + " to it.");
    }
    return home;
  }

  List<Path> classPath() {
    return Build.runtimeClassPath(id());
  }
}
