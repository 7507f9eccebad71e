package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.Extras;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JsonIT extends ExtrasContract {
  private static final String COLUMNS =
      "b BOOLEAN, ti TINYINT, si SMALLINT, i INT, bi BIGINT, f FLOAT, d DOUBLE, n DECIMAL(5,2),"
          + " s STRING, v VARCHAR(3), c CHAR(3), bin BINARY, day DATE, ts TIMESTAMP, a ARRAY<INT>,"
          + " m MAP<STRING,STRING>, st STRUCT<x:INT,y:ARRAY<DATE>>";

  @Test
  @EveryVersion
  void readsAndWritesEveryType() throws IOException {
    createJson(
        "j",
        COLUMNS,
        "",
        """
        \uFEFF{"B":true,"ti":-1,"si":2,"i":"3","bi":9007199254740993,"f":0.1,"d":NaN,"n":7.5,\
        "s":"é\\n🚀","v":"abc","c":"ab","bin":"AP8=","day":"1500-03-01","extra":{"i":[]},\
        "ts":"2024-07-01T12:00:00.123456Z","a":[1,null],"m":{"Received-SPF":"pass"},\
        "st":{"Y":["1969-12-31"]}}\r
        {}\r
        """);
    String written =
        """
        {"b":true,"ti":-1,"si":2,"i":3,"bi":9007199254740993,"f":0.1,"d":"NaN","n":7.50,\
        "s":"é\\n🚀","v":"abc","c":"ab","bin":"AP8=","day":"1500-03-01",\
        "ts":"2024-07-01 08:00:00.123456","a":[1,null],"m":{"received-spf":"pass"},\
        "st":{"x":null,"y":["1969-12-31"]}}\
        """;

    assertRows(
        "SELECT b, ti, si, i, bi, f, d, n, s, v, c, hex(bin), day, ts, a[0], a[1],"
            + " m['received-spf'], st.x, st.y[0] FROM j",
        "true|-1|2|3|9007199254740993|0.1|NaN|7.50|é\n🚀|abc|ab |00FF|1500-03-01"
            + "|2024-07-01 08:00:00.123456|1|NULL|pass|NULL|1969-12-31",
        "NULL|".repeat(18) + "NULL");
    for (Client writer : Client.values()) {
      String copy = "by_" + writer;
      createJson(copy, COLUMNS, "", "");
      writer.run("INSERT OVERWRITE TABLE " + copy + " SELECT * FROM j WHERE b");
      assertThat(lines(outside(copy))).as("%s", writer).containsExactly(written);
    }
  }

  @Test
  @EveryVersion
  void convertsOnlyTheColumnsThatAQueryNeeds() {
    String lines =
        """
        {"id":1,"next":2,"bad":"x","s":{"a":10,"b":11}}
        {"id":2,"next":1,"bad":3,"s":{"a":20,"b":21}}
        """;
    createJson("j", "id INT, bad INT, s STRUCT<a:INT,b:INT>, next INT", "", lines);

    assertRows("SELECT id FROM j", "1", "2");
    assertRows("SELECT sum(s.a), count(*) FROM j", "30|2");
    assertRows("SELECT l.s.a, r.next FROM j l JOIN j r ON l.id = r.next", "10|1", "20|2");
    assertRefused("SELECT bad FROM j", "Field 'bad'", "\"x\" does not fit int", database + ".j");
  }

  @Test
  void eachScanOfAJobGetsItsColumns() {
    createJson("l", "id INT, a INT, s STRUCT<x:INT>", "", "{\"id\":1,\"a\":2,\"s\":{\"x\":3}}");
    createJson("r", "b INT, c INT, id INT, bad INT", "", "{\"id\":1,\"b\":4,\"c\":5,\"bad\":[]}");
    for (String settings :
        List.of(
            "hive.vectorized.execution.enabled=false",
            "hive.execution.engine=mr",
            "hive.execution.engine=mr hive.auto.convert.join=false")) {
      HIVE.with(
          settings,
          () -> {
            assertRows(HIVE, "SELECT l.a, r.b FROM l JOIN r ON l.id = r.id", "2|4");
            assertRows(
                HIVE,
                "SELECT s.x FROM l UNION ALL SELECT a FROM l UNION ALL SELECT c FROM r",
                "2",
                "3",
                "5");
          });
    }
  }

  @Test
  void aBadLineFailsTheQueryOrIsARowOfNulls() {
    createJson(
        "j", "id INT, s STRING", "", "{\"id\":1}\n{\"s\":\"a\",\"id\":\n{\"id\":3,\"ID\":4}\n");

    assertRefused("SELECT count(*) FROM j", "Malformed JSON", "'id'", "errors.ignore");
    HIVE.run("ALTER TABLE j SET SERDEPROPERTIES ('errors.ignore'='true')");
    SPARK.run("REFRESH TABLE j");
    assertRows("SELECT * FROM j", "1|NULL", "NULL|NULL", "NULL|NULL");
    assertRefused(
        "CREATE TABLE k (id INT)" + JSON + " WITH SERDEPROPERTIES ('errors.ignore'='yes')",
        "errors.ignore must be true or false");
  }

  @Test
  void theInputFormatSkipsBlankLines() {
    createJson(
        "j",
        "id INT",
        " STORED AS INPUTFORMAT 'io.pixelsdb.pixels.extras.json.JsonLinesInputFormat'"
            + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'",
        "\uFEFF\r\n{\"id\":1}\n \t\n{\"id\":2}\n\n");

    assertRows("SELECT count(*), sum(id) FROM j", "2|3");
  }

  @Test
  void anAddedColumnIsReadFromOldPartitions() {
    write(outside("p"), "{\"id\":1,\"later\":2}");
    SPARK.run("CREATE TABLE j (id INT) PARTITIONED BY (p INT)" + JSON);
    HIVE.run(
        "ALTER TABLE j ADD PARTITION (p = 7)" + location(outside("p")),
        "ALTER TABLE j ADD COLUMNS (later INT)");
    SPARK.run("REFRESH TABLE j");

    assertRows("SELECT later, p FROM j", "2|7");
    assertRows("SELECT max(later) FROM j", "2");
  }

  @Test
  void timestampsFollowTheSessionsZone() throws IOException {
    createJson(
        "j",
        "ts TIMESTAMP",
        "",
        "{\"ts\":\"2024-01-01 10:00:00\"}\n{\"ts\":\"2024-01-01T00:00Z\"}");
    createJson("hours", "ts TIMESTAMP", "", "");
    Runnable inHive =
        () -> assertRows(HIVE, "SELECT ts FROM j", "2024-01-01 09:00:00", "2024-01-01 10:00:00");
    Runnable inSpark =
        () -> assertRows(SPARK, "SELECT ts FROM j", "2024-01-01 09:00:00", "2024-01-01 10:00:00");

    HIVE.with("hive.local.time.zone=Asia/Tokyo", inHive);
    SPARK.with("spark.sql.session.timeZone=Asia/Tokyo", inSpark);
    // New York has 01:30 twice on that day.
    SPARK.run(
        "INSERT INTO hours VALUES (timestamp_seconds(1699162200)), (timestamp_seconds(1699165800))");
    assertRows(SPARK, "SELECT unix_seconds(ts) FROM hours", "1699162200", "1699165800");
  }

  @Test
  void hiveKeepsUnionsAndInstants() throws IOException {
    String columns = "u UNIONTYPE<INT,STRING>, z TIMESTAMP WITH LOCAL TIME ZONE";
    String line = "{\"u\":{\"1\":\"a\"},\"z\":\"2023-11-05 01:30:00.5-05:00\"}";
    createJson("j", columns, "", line);
    createJson("k", columns, "", "");

    HIVE.run("INSERT INTO k SELECT * FROM j");

    assertThat(lines(outside("k"))).containsExactly(line);
  }

  @Test
  void theJarsHoldOnlyJava8ClassesInPackagesOfTheirOwn() throws IOException {
    for (Path file : Extras.jars()) {
      String own = "io/pixelsdb/pixels/extras/" + file.getFileName().toString().split("-", 3)[1];
      try (ZipFile jar = new ZipFile(file.toFile())) {
        for (ZipEntry entry : jar.stream().filter(e -> e.getName().endsWith(".class")).toList()) {
          try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
            assertThat(entry.getName()).startsWith(own);
            assertThat(in.readLong() & 0xFFFF).as(entry.getName()).isLessThanOrEqualTo(52);
          }
        }
      }
    }
  }

  private static List<String> lines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(f -> f.getFileName().toString().matches("[^._].*")).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }
}
