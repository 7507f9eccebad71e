package org.apache.spark;

/** Stands in for Spark's class. */
public final class SparkEnv {
  private static SparkEnv running;

  public static SparkEnv get() {
    return running;
  }

  public static void set(SparkEnv environment) {
    running = environment;
  }
}
