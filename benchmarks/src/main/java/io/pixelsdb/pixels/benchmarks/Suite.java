package io.pixelsdb.pixels.benchmarks;

/** What can be measured. */
public enum Suite {
  /** Full decode and write on one thread, beside orc-core and parquet-java. */
  CORE(1),
  /** Scans and a write of TPC-H's lineitem in Spark. */
  SPARK(1),
  /** The work of {@link #SPARK} for Pixels alone, in a heap of 1 GB. */
  HEAP(1),
  /** The same kinds of query on data with nulls, doubles, skew and long text. */
  EVENTS(1),
  /** The scans of {@link #SPARK} on a file in the style of upstream's writer. */
  UPSTREAM(1),
  /** The scans of {@link #SPARK} beside Comet, on Spark 4.1. */
  COMET(1),
  /** The 22 queries of TPC-H in Spark. */
  TPCH(1),
  /** The work of {@link #SPARK} with each codec. */
  COMPRESSED(1),
  /** The work of {@link #EVENTS} with each codec. */
  COMPRESSED_EVENTS(1),
  /** Scans and a write of arrays, maps and structs in Spark. */
  NESTED(1),
  /** Narrow queries on 1,000 columns in Spark, with 20 ms added to each request. */
  LAKE(1),
  /** The compaction of that table, beside a rewrite of it as Parquet. */
  COMPACT(1),
  /** Listing and planning 100,000 files in Spark. */
  PLANNING(1),
  /** A tiny table and many small files, in Spark. */
  SMALL(1),
  /** The heap that one scan task holds, on a file and on one ten times as large. */
  MEMORY(0.25),
  /** Time and memory of the library at ten times the rows, columns, files and partitions. */
  GROWTH(1),
  /** The time of statements in Spark and Hive, as the same four grow. */
  ENGINE_GROWTH(1),
  /** Scans and an insert in Hive on Tez, on enough rows to outweigh a job's fixed cost. */
  HIVE(3),
  /** The scans of {@link #NESTED} in Hive. */
  HIVE_NESTED(1),
  /** The work of {@link #SMALL} in Hive. */
  HIVE_SMALL(1),
  /** The JSON SerDe alone, beside Hive's own. */
  JSON(0.2),
  /** Whole queries in Hive through those two SerDes. */
  HIVE_JSON(1);

  /** The size of its data, as a multiple of the run's scale. */
  final double scale;

  Suite(double scale) {
    this.scale = scale;
  }
}
