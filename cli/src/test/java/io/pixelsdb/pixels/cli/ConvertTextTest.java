package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertTextTest extends CommandFixture {
  private static final String CLEAN =
      "zip,city,price,open\n00501,\"Ås, Viken\",1.50,true\n10001,\"\",,false\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF" + CLEAN,
        "zip,city,price,open\r\n00501,\"Ås, Viken\",1.50,TRUE\r\n10001,\"\",,False",
        "zip;city;price;open\n00501;Ås, Viken;1,50;true\n10001;\"\";;false\n",
        "sep=;\nzip;city;price;open\n00501;Ås, Viken;1.50;true\n10001;\"\";;false\n",
        "\nzip,city,price,open\n,,,\n00501,\"Ås, Viken\",1.50,true\n\n  \n10001,\"\",,false\n\n\n",
        "Shops, 2024\nExported\n\n" + CLEAN,
        "Shops,,,\n,,,\n" + CLEAN,
        "Shops\n" + CLEAN,
        "Shops,,,\n" + CLEAN,
        "zip|city|price|open|\n00501|Ås, Viken|1.50|true|\n10001|\"\"||false|\n",
        "zip,city,price,open\n00501,\"Ås, Viken\",1.50,true,\n10001,\"\",,false,\n",
        "zip, city, price, open\n00501, \"Ås, Viken\", 1.50, true\n10001, \"\", , false\n",
        "\"zip\",\"city\",\"price\",\"open\"\n\"00501\",\"Ås, Viken\",\"1.50\",\"true\"\n\"10001\",\"x\",\"\",\"false\"\n"
      })
  void untidyFilesGiveTheCleanRows(String content) throws IOException {
    assertThat(rows(convert(text("SHOPS.CSV", content))))
        .isEqualTo(
            """
            {"zip":"00501","city":"Ås, Viken","price":1.50,"open":true}
            {"zip":"10001","city":"%s","price":null,"open":false}
            """
                .formatted(content.contains("\"x\"") ? "x" : ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int           | 0 -7 2147483647
          bigint        | 1 -9223372036854775808
          decimal(38,0) | 1 9223372036854775808
          decimal(18,2) | 1.50 -0.25
          decimal(38,20)| 0.12345678901234567891
          double        | 10 12.5 1e-05 NaN
          date          | 2024-02-29 1582-10-10
          timestamp     | 2024-02-29T13:05 2024-02-29T13:05:00.123456000
          instant       | 2024-02-29T13:05:00Z 2024-02-29T13:05:00+00:00
          string        | 501 00501
          string        | 1 +1
          string        | 1.1 1.10
          string        | 1 1.0
          string        | 1 2310009E13
          string        | 1 111111111111111111111111111111111111111
          string        | 01/02/2024
          string        | 2024-02-29 2023-02-29
          string        | 2024-02-29 2024-02-29T13:05:00
          string        | 2024-02-29T13:05:00.123456789
          string        | 2024-02-29T13:05:00+02:00
          string        | true 1
          """)
  void typesLoseNothing(String type, String values) throws IOException {
    assertThat(schema(convert(text("a.csv", "v\n" + values.replace(' ', '\n')))))
        .isEqualTo("v " + type);
  }

  @Test
  void aLateRowDecidesTheTypeAndIsShown() throws IOException {
    Path file = text("a.csv", "id,n\n" + "1,2\n".repeat(50_000) + "n/a,3000000000\n");
    assertThat(succeed("convert", file, folder.resolve("a.pxl")).err())
        .contains("'n/a' in line 50002", "Columns: id string, n bigint", "50,001 rows");
    assertThat(schema(convert(file, "--null", "n/a", "--schema", "N decimal(12,1)")))
        .isEqualTo("id int, N decimal(12,1)");
  }

  @Test
  void aBadRowIsNamedByLineAndColumn() throws IOException {
    assertThat(refusal(text("a.csv", "a,b\n1,2\n3\n4,5\n")))
        .contains("a.csv, line 3, column 2 (b)", "1 field");
    assertThat(refusal(text("a.csv", "a,b\n1,2\nx,y,\n4,5\n")))
        .contains("line 3, column 3", "3 fields");
    assertThat(refusal(text("a.csv", "a,b\n1,2\n3,\"open\n4,5\n")))
        .contains("line 3, column 2", "Unclosed");
    assertThat(refusal(text("a.csv", "a,b\n\"x\ny\",128\n"), "--schema", "b tinyint"))
        .contains("line 3, column 2 (b): '128' is no tinyint");
    assertThat(refusal(text("a.csv", "a\n1.005\n"), "--schema", "a decimal(9,2)"))
        .contains("line 2, column 1 (a): '1.005'");
    assertThat(refusal(text("a.jsonl", "{\"a\":1}\n{\"a\":}\n"))).contains("line 2, column 7");
    assertThat(refusal(text("a.jsonl", "{\"a\":[1]}\n{\"a\":[\"1\"]}\n")))
        .contains("line 2, column 7 (/a/0)", "line 1 has a number");
    assertThat(refusal(text("a.jsonl", "{\"a\":1,\"a\":2}\n"))).contains("line 1", "twice");
    assertThat(
            refusal(
                Files.write(folder.resolve("b.csv"), new byte[] {'a', '\n', (byte) 0xE9, '\n'})))
        .contains("b.csv is not UTF-8");
  }

  @Test
  void ambiguityIsAnErrorThatNamesTheOption() throws IOException {
    Path marks = text("marks.csv", "a;b\nx;1,234\n");
    assertThat(refusal(marks)).contains("line 2, column 2", "--decimal-mark");
    assertThat(rows(convert(marks, "--decimal-mark", ",")))
        .isEqualTo("{\"a\":\"x\",\"b\":1.234}\n");
    Path headless = text("headless.csv", "x,1\ny,2\n");
    assertThat(refusal(headless)).contains("--no-header");
    assertThat(rows(convert(headless, "--no-header"))).startsWith("{\"c1\":\"x\",\"c2\":1}\n");
    assertThat(schema(convert(headless, "--header"))).isEqualTo("x string, 1 int");
    assertThat(refusal(text("both.csv", "a,b;c\nx,y;z\n"))).contains("--delimiter");
    assertThat(refusal(text("twice.csv", "a,a\nx,y\n"))).contains("a second column is named 'a'");
  }

  @Test
  void aTitleThatMayBeTheHeaderIsNotDropped() throws IOException {
    Path tags = text("tags.csv", "tags\na|b\nc|d\ne|f\n");
    assertThat(refusal(tags)).contains("line 1", "--skip 1", "--delimiter");
    assertThat(csv(convert(tags, "--delimiter", ",")))
        .isEqualTo("tags\n\"a|b\"\n\"c|d\"\n\"e|f\"\n");
    assertThat(csv(convert(tags, "--skip", 1))).isEqualTo("a,b\nc,d\ne,f\n");
    Path people = text("people.csv", "name,\nann,oslo\nbob,rome\n");
    assertThat(refusal(people)).contains("--skip 0");
    assertThat(csv(convert(people, "--skip", 0))).isEqualTo("name,c2\nann,oslo\nbob,rome\n");
    assertThat(refusal(text("ages.csv", "name,\nann,n/a\nbob,7\n"))).contains("--skip 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,kg/1,5/2,6/Total,11    | line 4 | --total-rows | id,kg/1,5/2,6
          name,kg/a,5/b,6/SUM:,11   | line 4 | --total-rows | name,kg/a,5/b,6
          name,weight/,kg/a,5/b,6   | line 2 | --unit-rows  | name,weight/a,5/b,6
          day,weight/UTC,kg/1,5/2,6 | line 2 | --unit-rows  | day,weight/1,5/2,6
          """)
  void unitsAndTotalsAreNotTakenForData(String lines, String line, String option, String clean)
      throws IOException {
    Path file = text("a.csv", lines.replace('/', '\n'));
    assertThat(refusal(file)).contains(line, option);
    assertThat(csv(convert(file, option, 1))).isEqualTo(clean.replace('/', '\n') + "\n");
    assertThat(csv(convert(file, option, 0))).isEqualTo(lines.replace('/', '\n') + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "firm,seat,staff\nShell,London,5\nTotal,Paris,6\n",
        "sex,n\nm,1\nTotal,1\nm,2\nTotal,2\n",
        "name,age\nann,secret\nbob,7\n",
        "age\nn/a\n7\n"
      })
  void dataThatResemblesThemIsKept(String content) throws IOException {
    assertThat(csv(convert(text("a.csv", content)))).isEqualTo(content);
  }

  @Test
  void aLateNumberIsJudgedLikeAnEarlyOne() throws IOException {
    String start = "a;n\n" + "x;5\n".repeat(300);
    assertThat(refusal(text("a.csv", start + "x;1,234\n")))
        .contains("line 302, column 2", "--decimal-mark");
    assertThat(csv(convert(text("a.csv", start + "x;1,234\nx;1,5\n"))))
        .endsWith("x,1.234\nx,1.5\n");
    assertThat(schema(convert(text("a.csv", start + "x;1.5\n")))).isEqualTo("a string, n double");
  }

  @Test
  void aReplacementKeepsThePermissionsAndDropsOldChecksums() throws IOException {
    Path output = text("out/a.pxl", "older");
    text("out/.a.pxl.crc", "of the older");
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(output, permissions);
    succeed("convert", text("a.csv", "a\nx\n"), output, "--overwrite");
    assertThat(Files.getPosixFilePermissions(output)).isEqualTo(permissions);
    assertThat(output.getParent().toFile().list()).containsExactly("a.pxl");
  }

  private static String csv(Path file) {
    return succeed("cat", file, "-f", "csv").out();
  }

  @Test
  void nanosecondsAreCutOnlyOnRequest() throws IOException {
    Path file = text("a.csv", "t\n1960-01-01 00:00:00.000000999\n");
    assertThat(refusal(file, "--schema", "t timestamp"))
        .contains("pixels.timestamp.truncate.nanos");
    assertThat(
            rows(
                convert(
                    file,
                    "--schema",
                    "t timestamp",
                    "--set",
                    "pixels.timestamp.truncate.nanos=true")))
        .isEqualTo("{\"t\":\"1960-01-01T00:00:00\"}\n");
  }

  @Test
  void tpchTablesGetTheirNames() throws IOException {
    assertThat(rows(convert(text("region.tbl", "0|AFRICA|lar deposits, |\n"))))
        .isEqualTo("{\"r_regionkey\":0,\"r_name\":\"AFRICA\",\"r_comment\":\"lar deposits, \"}\n");
  }

  @Test
  void jsonBecomesNestedTypes() throws IOException {
    Path file =
        text(
            "a.jsonl",
            """
            {"id":"7","who":{"born":"2024-02-29"},"n":1,"any":[1.10,{"a":true}],"m":{"1":2}}

            {"tags":[[],[1,null]],"who":{"name":"Ann"},"n":2.5e0,"any":3}
            """);
    Path converted = convert(file, "--schema", "any string, m map<int,int>");
    assertThat(schema(converted))
        .isEqualTo(
            "id string, who struct<born:date,name:string>, n double, any string, m map<int,int>, tags array<array<int>>");
    assertThat(rows(converted))
        .isEqualTo(
            """
            {"id":"7","who":{"born":"2024-02-29","name":null},"n":1.0,"any":"[1.10,{\\"a\\":true}]","m":{"1":2},"tags":null}
            {"id":null,"who":{"born":null,"name":"Ann"},"n":2.5,"any":"3","m":null,"tags":[[],[1,null]]}
            """);
  }

  @Test
  void anOutputIsReplacedOnlyOnRequestAndWhenComplete() throws IOException {
    Path input = text("in/a.csv", "a\nx\n");
    Path output = text("out/a.pxl", "precious");
    assertThat(fail("convert", input, output)).contains("--overwrite");
    fail("convert", input, output, "--overwrite", "--schema", "a int");
    assertThat(output).hasContent("precious");
    succeed("convert", "file:" + input, "file:" + output, "--overwrite");
    assertThat(rows(output)).isEqualTo("{\"a\":\"x\"}\n");
    assertThat(output.getParent().toFile().list()).containsExactly("a.pxl");
  }

  @Test
  void otherHadoopFileSystemsServeBothSides() throws IOException {
    // The tests' core-site.xml mounts the local disk there.
    String lake = "viewfs://lake" + folder.toUri().getPath();
    text("in/a.csv", "a\nx\n");
    text("a.pxl", "older");
    assertThat(fail("convert", lake + "in", lake + "a.pxl")).contains("--overwrite");
    succeed("convert", lake + "in", lake + "a.pxl", "--overwrite");
    for (String other : List.of("b.orc", "b.parquet")) {
      succeed("convert", lake + "a.pxl", lake + other);
      succeed("convert", lake + other, lake + "a.pxl", "--overwrite");
    }
    assertThat(succeed("cat", lake + "a.pxl").out()).isEqualTo("{\"a\":\"x\"}\n");
    assertThat(folder.toFile().list()).noneMatch(name -> name.contains(".tmp"));
  }

  @Test
  void aFolderBecomesOneFileUnlessItsNamesHoldValues() throws IOException {
    text("t/p=1/1.csv", "a\n1\n");
    text("t/p=1/2.csv", "a\nx\n");
    assertThat(rows(convert(folder.resolve("t/p=1")))).isEqualTo("{\"a\":\"1\"}\n{\"a\":\"x\"}\n");
    text("t/p=2/1.csv", "a\n1\n");
    assertThat(refusal(folder.resolve("t"))).contains("several partitions");
  }
}
