package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a database and a directory of its own, and ways to fill and check tables. */
abstract class Contract {
  /** What {@code STORED AS PIXELS} stands for. */
  static final String CLASSES =
      "ROW FORMAT SERDE 'io.pixelsdb.pixels.hive.PixelsSerDe'"
          + " STORED AS INPUTFORMAT 'io.pixelsdb.pixels.hive.mapred.PixelsInputFormat'"
          + " OUTPUTFORMAT 'io.pixelsdb.pixels.hive.mapred.PixelsOutputFormat'";

  /** A table property, for what Hive does before version 4. */
  static final String HIVES_OWN_MOVE = "'pixels.hive.commit'='false'";

  private static int databaseCount;

  final String database = "test" + ++databaseCount;

  @BeforeEach
  final void useNewDatabase() {
    forEachMetastore(HIVE, "CREATE DATABASE " + database);
    HIVE.run("USE " + database);
    SPARK.run("USE " + database);
  }

  static boolean sharesMetastore() {
    return HIVE.engine().version().sharesMetastore();
  }

  /** Runs DDL in one engine, and again in the other if that has another metastore. */
  static void forEachMetastore(Client first, String statement) {
    first.run(statement);
    if (!sharesMetastore()) {
      first.other().run(statement);
    }
  }

  /** Where a table without a LOCATION lies. */
  final Path directory(String table) {
    return SharedWarehouse.WAREHOUSE.tableRoot().resolve(database + ".db").resolve(table);
  }

  /** A directory that is outside every table without a LOCATION. */
  final Path outside(String name) {
    return SharedWarehouse.WAREHOUSE.tableRoot().resolveSibling(database).resolve(name);
  }

  static String location(Path directory) {
    return " LOCATION " + SqlText.literal("file:" + directory);
  }

  /** Creates the Pixels table {@code t}. The definition has its columns and partition columns. */
  final void create(Client creator, String definition, String... properties) {
    String end =
        properties.length == 0 ? "" : " TBLPROPERTIES (" + String.join(", ", properties) + ")";
    String start = sharesMetastore() ? "CREATE TABLE t " : "CREATE EXTERNAL TABLE t ";
    String place = sharesMetastore() ? "" : location(directory("t"));
    forEachMetastore(creator, start + definition + " STORED AS PIXELS" + place + end);
  }

  /** Tells the other engine, if it has another metastore, of the partitions that one wrote. */
  static void announcePartitions(Client writer) {
    if (!sharesMetastore()) {
      writer.other().run("MSCK REPAIR TABLE t");
    }
  }

  /** Creates a text table with these rows, written as {@link Client#rows} returns them. */
  final void createText(String name, String columns, List<String> rows) {
    try {
      Files.write(Files.createDirectories(outside(name)).resolve("rows.txt"), rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    forEachMetastore(
        HIVE,
        "CREATE EXTERNAL TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' STORED AS TEXTFILE%s TBLPROPERTIES ('serialization.null.format'='NULL')"
            .formatted(name, columns, location(outside(name))));
  }

  /** Creates the text table {@code numbers}, whose column {@code id} counts from 1. */
  final void createNumbers(int count) {
    createText("numbers", "id INT", generate(count, Integer::toString));
  }

  /** The rows for the numbers from 1 to {@code count}. */
  static List<String> generate(int count, IntFunction<String> row) {
    return IntStream.rangeClosed(1, count).mapToObj(row).sorted().toList();
  }

  /** Expects these rows, in any order, from both engines with their default settings. */
  static void assertRows(String query, String... expected) {
    for (Client reader : Client.values()) {
      assertRows(reader, query, expected);
    }
  }

  static void assertRows(Client reader, String query, String... expected) {
    assertThat(reader.rows(query))
        .as("%s: %s", reader.engine(), query)
        .isEqualTo(Stream.of(expected).sorted().toList());
  }

  static void assertRowsOnEveryPath(String query, String... expected) {
    assertRowsOnEveryPath(query, List.of(expected));
  }

  static void assertRowsOnEveryPath(String query, List<String> expected) {
    for (ReadPath path : ReadPath.values()) {
      assertThat(path.rows(query))
          .as("%s: %s", path, query)
          .containsExactlyElementsOf(expected.stream().sorted().toList());
    }
  }

  /**
   * Checks filters on {@code t} on every path. A case is "filter -> ids", such as "v > 1 -> 2 3".
   */
  static void assertFilters(String... cases) {
    assertFilters(List.of(ReadPath.values()), "id", cases);
  }

  static void assertFilters(List<ReadPath> paths, String key, String... cases) {
    Map<String, List<String>> expected = new TreeMap<>();
    for (String text : cases) {
      String[] sides = text.split(" ->", 2);
      expected.put(
          sides[0], Stream.of(sides[1].split(" ")).filter(id -> !id.isEmpty()).sorted().toList());
    }
    for (ReadPath path : paths) {
      assertThat(path.matches("t", key, List.copyOf(expected.keySet())))
          .as("%s", path)
          .containsExactlyEntriesOf(expected);
    }
  }

  /** Expects both engines to refuse a statement, with all these parts in their messages. */
  static void assertRefused(String statement, String... parts) {
    for (Client client : Client.values()) {
      client.refuses(statement, parts);
    }
  }
}
