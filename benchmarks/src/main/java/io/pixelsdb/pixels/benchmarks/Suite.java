package io.pixelsdb.pixels.benchmarks;

/** What can be measured. */
public enum Suite {
  /** Full decode and write on one thread, beside orc-core and parquet-java. */
  CORE,
  /** Scans and a write of TPC-H's lineitem in Spark. */
  SPARK,
  /** The work of {@link #SPARK} for Pixels alone, in a heap of 1 GB. */
  HEAP,
  /** The same kinds of query on data with nulls, doubles, skew and long text. */
  EVENTS,
  /** The 22 queries of TPC-H in Spark. */
  TPCH,
  /** Many small files, and a tiny table, in Spark. */
  SMALL,
  /**
   * The scans of {@link #SPARK} beside Comet, on Spark 4.1. It needs the Maven profile {@code
   * all-versions}.
   */
  COMET,
  /** Scans and an insert in Hive on Tez, beside vectorized ORC. */
  HIVE
}
