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
  /** Scans and an insert in Hive on Tez, beside vectorized ORC. */
  HIVE
}
