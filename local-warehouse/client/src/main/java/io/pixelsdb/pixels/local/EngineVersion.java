package io.pixelsdb.pixels.local;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The engines that a warehouse can start. */
public enum EngineVersion {
  /** Runs on Tez, and on MapReduce after {@code SET hive.execution.engine=mr}. */
  HIVE_4_1("Hive", "4.1"),
  SPARK_4_3("Spark", "4.3");

  private final String product;
  private final String number;

  EngineVersion(String product, String number) {
    this.product = product;
    this.number = number;
  }

  public boolean isHive() {
    return product.equals("Hive");
  }

  /** The packaged jar that gives this engine the Pixels format. */
  public Path pixelsJar() {
    return isHive()
        ? Build.fullJar("hive-serde", "pixels-hive")
        : Build.fullJar("spark-datasource/spark-4", "pixels-spark-4");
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

  List<Path> classPath() {
    return Build.runtimeClassPath(id());
  }
}
