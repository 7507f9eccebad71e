package io.pixelsdb.pixels.cli.demo;

import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.local.SqlText;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A TPC-H table generated as delimited text, for an engine to load. */
record TpchText(TpchTable<?> table, Path directory, long rowCount) {
  static TpchText generate(TpchTable<?> table, double scale, Path parent) throws IOException {
    Path directory = Files.createDirectories(parent.resolve(table.getTableName()));
    long rowCount = 0;
    try (Writer out = Files.newBufferedWriter(directory.resolve("rows.txt"))) {
      for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
        out.append(row.toLine()).append('\n');
        rowCount++;
      }
    }
    return new TpchText(table, directory, rowCount);
  }

  /** The name under which {@link #createStatement} makes the text known to the metastore. */
  String name() {
    return table.getTableName() + "_text";
  }

  String createStatement() {
    return "CREATE EXTERNAL TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION %s"
        .formatted(name(), DataSet.tpch(table).schema(), SqlText.literal(directory.toString()));
  }
}
