package org.apache.spark.sql.internal;

/** Stands in for Spark's class, which answers even if Spark is not running. */
public final class SQLConf {
  public static SQLConf get() {
    return new SQLConf();
  }

  public String sessionLocalTimeZone() {
    return "Asia/Tokyo";
  }
}
