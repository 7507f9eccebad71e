package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrays, maps and structs. */
class NestedIT extends Contract {
  private static final String COLUMNS =
      "id INT, tags ARRAY<STRING>, prices MAP<STRING,DECIMAL(9,2)>,"
          + " who STRUCT<name:VARCHAR(8),age:INT,born:DATE,home:STRUCT<zip:BIGINT,seen:TIMESTAMP,ok:BOOLEAN>>,"
          + " items ARRAY<STRUCT<sku:CHAR(4),weight:DOUBLE,big:DECIMAL(30,4),sizes:ARRAY<SMALLINT>>>";

  private final Random random = new Random(Long.getLong("pixels.seed", 0));

  /** One of the values, which have commas between them, or now and then NULL. */
  private String pick(String values) {
    String[] choices = values.split(",", -1);
    return orNull(choices[random.nextInt(choices.length)]);
  }

  private String orNull(String value) {
    return random.nextInt(6) == 0 ? "NULL" : value;
  }

  /** Joins values as a text table does at this depth. */
  private static String join(int depth, String... values) {
    return String.join(Character.toString(1 + depth), values);
  }

  private String some(int depth, IntFunction<String> element) {
    return orNull(
        join(
            depth, IntStream.range(0, random.nextInt(4)).mapToObj(element).toArray(String[]::new)));
  }

  private String randomRow(int id) {
    String home =
        join(
            2,
            pick(id / 10 + ",-5000000000"),
            pick("1969-12-31 23:59:59.999999,2024-02-29 12:00:00"),
            pick("true,false"));
    IntFunction<String> item =
        i ->
            orNull(
                join(
                    2,
                    pick("a,abcd"),
                    pick("0.1,-2.5"),
                    pick("99999999999999999999.9999,1.5000"),
                    some(3, size -> pick("1,-32768"))));
    return String.join(
        "|",
        String.valueOf(id),
        some(1, i -> pick("a,é,🚀,b c")),
        some(1, i -> join(2, "k" + i, pick("0.01,-9999999.99"))),
        orNull(
            join(
                1,
                pick("Ann,Bo,Åse"),
                pick("7,30,31"),
                pick("1900-01-01,2024-02-29"),
                orNull(home))),
        some(1, item));
  }

  private void fill(Client writer, String codec) {
    createText("oracle", COLUMNS, generate(150, this::randomRow));
    create(
        writer,
        "(" + COLUMNS + ")",
        "'pixels.row.index.stride'='7'",
        "'pixels.stripe.size'='6k'",
        "'pixels.compression'='" + codec + "'");
    byRows(writer, () -> writer.run("INSERT INTO t SELECT * FROM oracle"));
  }

  /** Hive's batches of a text table take an empty array for one that holds empty text. */
  private static void byRows(Client client, Runnable action) {
    client.with(client == HIVE ? "hive.vectorized.execution.enabled=false" : "", action);
  }

  private static void assertLikeOracle(String query) {
    for (ReadPath path : ReadPath.values()) {
      // The results of a Hive job pass through text, so the oracle must take the same way.
      List<String> expected = new ArrayList<>();
      path.use(() ->
          byRows(
              path.client,
              () -> expected.addAll(path.client.rows(query.replace("$table", "oracle")))));
      assertThat(path.rows(query.replace("$table", "t")))
          .as("%s: %s", path, query)
          .isNotEmpty()
          .isEqualTo(expected);
    }
  }

  @EveryVersion
  @ParameterizedTest
  @CsvSource({"HIVE, zstd", "SPARK, lz4"})
  void valuesAndFieldsAgreeWithATextTable(Client writer, String codec) {
    fill(writer, codec);

    assertLikeOracle("SELECT * FROM $table");
    assertLikeOracle(
        "SELECT id, who.home.zip, who.name, items.weight, IF(size(tags) > 1, tags[1], NULL), prices['k1'] FROM $table WHERE who.age > 7");
    assertLikeOracle("SELECT id, who.age, who FROM $table WHERE who.home.zip = 5");
    assertLikeOracle(
        "SELECT who.age, count(*), sum(who.home.zip), max(who.born) FROM $table GROUP BY who.age");
  }

  @Test
  void hiveCopiesBatchesExactly() {
    fill(SPARK, "none");
    ReadPath.HIVE_BATCHES.use(
        () -> HIVE.run("CREATE TABLE copied STORED AS PIXELS AS SELECT * FROM t WHERE id % 3 > 0"));

    assertThat(SPARK.rows("SELECT * FROM copied"))
        .hasSize(100)
        .isEqualTo(SPARK.rows("SELECT * FROM t WHERE id % 3 > 0"));
  }

  @Test
  void filtersOnFieldsAgreeWithATextTable() {
    fill(SPARK, "none");
    List<String> filters =
        List.of(
            "who IS NULL",
            "who.home IS NOT NULL",
            "who.age IS NULL",
            "NOT (who.age IN (7, 30))",
            "who.home.ok",
            "who.name LIKE 'A%' OR who.home.zip BETWEEN 3 AND 4",
            "DATE '2000-01-01' < who.born AND tags IS NOT NULL",
            "who.home.seen <> TIMESTAMP '2024-02-29 12:00:00'",
            "IF(size(items) > 0, items[0].weight, NULL) > 0",
            "who.age = id",
            "prices IS NULL");

    for (Client client : Client.values()) {
      Map<String, List<String>> expected =
          ReadPath.of(client).get(0).matches("oracle", "id", filters);
      for (ReadPath path : ReadPath.of(client)) {
        assertThat(path.matches("t", "id", filters)).as("%s", path).isEqualTo(expected);
      }
    }
    assertLikeOracle(
        "SELECT id, item.sku, item.sizes FROM $table LATERAL VIEW explode(items) v AS item WHERE item.weight > 0");
    assertLikeOracle("SELECT count(who), count(tags), count(who.home) FROM $table WHERE id > 20");
    assertLikeOracle(
        "SELECT count(who), count(who.home.ok), min(who.born), sum(who.age * 2) FROM $table");
    assertThat(SPARK.output("EXPLAIN SELECT who.age, sum(who.home.zip) FROM t GROUP BY who.age"))
        .contains("PushedGroupBy: [who.age]");
  }

  /** Hive lets both sides share one scan, and then lists the fields of only one. */
  @Test
  void partsOfAQueryThatShareAScanKeepTheirOwnFields() {
    fill(HIVE, "none");
    String query =
        "SELECT a.x, b.y FROM (SELECT id, who.age AS x FROM $table) a JOIN (SELECT id, who.name AS y FROM $table) b ON a.id = b.id + 1";

    HIVE.with(
        "hive.optimize.shared.work=true hive.auto.convert.join=false",
        () ->
            assertThat(HIVE.rows(query.replace("$table", "t")))
                .isEqualTo(SPARK.rows(query.replace("$table", "oracle"))));
  }

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void nullEmptyAndAllNullStayDistinct(Client writer) {
    createText(
        "source",
        "id INT, absent INT, a ARRAY<INT>, m MAP<STRING,INT>, s STRUCT<x:INT,y:INT>",
        List.of("1|NULL|NULL|NULL|NULL", "2|NULL|||NULL"));
    create(writer, "(id INT, a ARRAY<INT>, m MAP<STRING,INT>, s STRUCT<x:INT,y:INT>)");
    byRows(writer, () -> writer.run("INSERT INTO t SELECT id, a, m, s FROM source"));
    writer.run(
        "INSERT INTO t SELECT id + 2, IF(id = 1, array(absent), array(4, absent)), map('k', absent), named_struct('x', absent, 'y', absent) FROM source");

    // The optimizer of Hive 2.3 and 3.1 takes a struct of any table for never null.
    HIVE.with(
        "hive.cbo.enable=false",
        () ->
            assertRowsOnEveryPath(
                "SELECT id, IF(a IS NULL, -1, size(a)), IF(size(a) > 0, a[0], NULL), IF(m IS NULL, -1, size(m)), IF(size(m) > 0, m['k'], NULL), s IS NULL, s.x FROM t",
                "1|-1|NULL|-1|NULL|true|NULL",
                "2|0|NULL|0|NULL|true|NULL",
                "3|1|NULL|1|NULL|false|NULL",
                "4|2|4|1|NULL|false|NULL"));
    assertThat(HIVE.rows("SELECT id, s IS NULL FROM t WHERE id < 3"))
        .isEqualTo(HIVE.rows("SELECT id, s IS NULL FROM source"));
  }

  /** A chunk that fails its checksum shows whether a query reads it. */
  @EveryVersion
  @Test
  void aQueryReadsOnlyItsFieldsAndOnlyWhereItsFilterMayPass() throws IOException {
    createNumbers(20);
    create(
        SPARK,
        "(s STRUCT<id:INT,note:STRING>)",
        "'pixels.row.index.stride'='10'",
        "'pixels.stripe.size'='1'");
    SPARK.run(
        "INSERT INTO t SELECT named_struct('id', id, 'note', IF(id = 3, 'spoil this', 'fine')) FROM (SELECT /*+ COALESCE(1) */ id FROM numbers)");
    try (Stream<Path> files = Files.list(directory("t"))) {
      for (Path file : files.filter(name -> name.toString().endsWith(".pxl")).toList()) {
        Files.writeString(
            file,
            Files.readString(file, ISO_8859_1).replaceFirst("spoil this", "spoiled it"),
            ISO_8859_1);
        Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
      }
    }

    assertRefused("SELECT s.note FROM t", "s.note", "checksum");
    assertRowsOnEveryPath("SELECT s.id FROM t", generate(20, Integer::toString));
    assertRowsOnEveryPath("SELECT sum(s.id) FROM t", "210");
    for (ReadPath path :
        List.of(ReadPath.HIVE_ROWS, ReadPath.HIVE_BATCHES, ReadPath.SPARK_BATCHES)) {
      assertThat(path.rows("SELECT s.note FROM t WHERE s.id = 15"))
          .as("%s", path)
          .containsExactly("fine");
    }
  }

  @Test
  void fieldsMatchByNameInAnyCaseAndCanBeAdded() {
    SPARK.run(
        "INSERT OVERWRITE DIRECTORY "
            + SqlText.literal(outside("files").toString())
            + " USING pixels SELECT 1 AS OrderID, named_struct('ZipCode', 150, 'City', 'Oslo') AS Address");
    HIVE.run(
        "CREATE EXTERNAL TABLE t (orderid INT, address STRUCT<zipcode:INT,city:STRING>) STORED AS PIXELS"
            + location(outside("files")));
    assertRowsOnEveryPath(
        "SELECT orderid, address.city FROM t WHERE address.zipcode = 150", "1|Oslo");

    HIVE.with(
        "metaconf:hive.metastore.disallow.incompatible.col.type.changes=false",
        () ->
            HIVE.run(
                "ALTER TABLE t CHANGE address address STRUCT<streets:ARRAY<STRING>,city:STRING,zipcode:BIGINT>"));
    HIVE.run(
        "INSERT INTO t SELECT 2, named_struct('streets', array('Kai 1'), 'city', 'Bergen', 'zipcode', 5003L)");
    assertRowsOnEveryPath(
        "SELECT orderid, address FROM t",
        "1|{\"streets\":null,\"city\":\"Oslo\",\"zipcode\":150}",
        "2|{\"streets\":[\"Kai 1\"],\"city\":\"Bergen\",\"zipcode\":5003}");
  }

  @Test
  void hiveCannotWriteWhatSparkWouldMisread() {
    createText("source", "absent INT", List.of("NULL"));
    create(HIVE, "(m MAP<INT,INT>)");

    HIVE.refuses("INSERT INTO t SELECT map(absent, 1) FROM source", "'m'", "NULL key");
    assertRows("SELECT * FROM t");
  }
}
