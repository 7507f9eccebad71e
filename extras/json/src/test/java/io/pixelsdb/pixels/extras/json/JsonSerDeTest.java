package io.pixelsdb.pixels.extras.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads a line and writes it again, so an expected value is in the form that the SerDe writes. */
class JsonSerDeTest {
  private final Configuration job = new Configuration(false);
  private final Properties table = new Properties();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean | "TRUE" | true
          tinyint | -128 | -128
          int | "42" | 42
          int | 7.0 | 7
          int | 1e3 | 1000
          bigint | -9223372036854775808 | -9223372036854775808
          bigint | 9007199254740993.0 | 9007199254740993
          float | 0.1 | 0.1
          float | 16777217 | 1.6777216E7
          double | -0.0 | -0.0
          double | 0 | 0.0
          double | NaN | "NaN"
          double | "-Infinity" | "-Infinity"
          double | 4.9e-324 | 4.9E-324
          decimal(4,2) | 7.5 | 7.50
          decimal(4,2) | -99.990 | -99.99
          decimal(2,2) | 0 | 0.00
          decimal(6,2) | 1e3 | 1000.00
          decimal(38,10) | 1234567890123456789012345678.0123456789 | 1234567890123456789012345678.0123456789
          string | "é\\u00e9\\ud83d\\ude80\\n\\"" | "éé🚀\\n\\""
          string | "" | ""
          string | 1.10 | "1.10"
          string | false | "false"
          string | {"A": [1e3, "é"]} | "{\\"A\\": [1e3, \\"é\\"]}"
          varchar(2) | "🚀é" | "🚀é"
          char(3) | "ab   " | "ab"
          binary | "AP8=" | "AP8="
          binary | "AP_-" | "AP/+"
          date | "1500-03-01" | "1500-03-01"
          date | "2024-02-29T00:00:00Z" | "2024-02-29"
          timestamp | "1969-12-31T23:59:59.123456789" | "1969-12-31 23:59:59.123456789"
          timestamp | "2023-03-12 02:30" | "2023-03-12 02:30:00"
          timestamp | "2024-07-01T12:00:00+02:00" | "2024-07-01 06:00:00"
          timestamp with local time zone | "2023-11-05T06:30:00Z" | "2023-11-05 01:30:00-05:00"
          array<int> | [1,null] | [1,null]
          map<string,int> | {"Received-SPF":1,"b":null} | {"received-spf":1,"b":null}
          map<date,array<int>> | {"2024-02-29":[]} | {"2024-02-29":[]}
          struct<a:int,b:int> | {"x":{"a":[]},"B":2} | {"a":null,"b":2}
          uniontype<int,string> | {"1":"a"} | {"1":"a"}
          """)
  void readsAValue(String type, String json, String expected) throws SerDeException {
    job.set("hive.local.time.zone", "America/New_York");

    assertThat(copy("v", type, "{\"V\":" + json + "}")).isEqualTo("{\"v\":" + expected + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean | 1 | v | true or false
          tinyint | 128 | v | 128 does not fit tinyint: it is out of range
          int | 1.5 | v | it has a fraction
          int | "" | v | not a number
          int | true | v | not a number
          int | NaN | v | not a number
          int | [1] | v | an array does not fit int
          bigint | 9223372036854775808 | v | out of range
          bigint | 1e-999999999 | v | it has a fraction
          float | 1e39 | v | out of range
          double | 1e-400 | v | out of range
          double | "1d" | v | not a number
          decimal(4,2) | 100 | v | out of range
          decimal(4,2) | 1.005 | v | more than 2 digits
          decimal(4,2) | 1e999999999 | v | out of range
          string | "\\ud83d" | v | surrogate
          varchar(2) | "abc" | v | too long
          binary | "*" | v | base64
          date | "2023-02-29" | v | yyyy-MM-dd
          date | "2023-02-28 10:00:00" | v | yyyy-MM-dd
          timestamp | 1700000000 | v | timestamp.formats
          timestamp | "01/02/2024" | v | "01/02/2024" does not fit
          array<struct<a:int>> | [{"a":1},{"A":"x"}] | v[1].A | not a number
          array<int> | {} | v | an object does not fit array<int>
          map<string,int> | {"a":1,"A":null} | v.A | collides
          map<int,int> | {"x":1} | v.x | not a number
          struct<a:int> | {"a":null,"A":1} | v.A | collides
          uniontype<int,string> | 1 | v | one of the keys [0, 1]
          """)
  void refusesAValue(String type, String json, String field, String cause) throws SerDeException {
    String line = "{\"id\":1,\"v\":" + json + "}";

    assertThatThrownBy(() -> copy("id,v", "int:" + type, line))
        .hasMessageContainingAll("Field '" + field + "'", cause, "db.t");
    table.setProperty("errors.ignore", "true");
    assertThat(copy("id,v", "int:" + type, line)).isEqualTo("{\"id\":null,\"v\":null}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | JsonLinesInputFormat
          [{"v":1}] | not a JSON object
          null | not a JSON object
          {"v":1 | ends inside its object
          {"v":1,"other":[1,} | at or after field 'other[
          {"v":1}{"v":2} | More follows
          {"v":1}, | Malformed
          {v:1} | Malformed
          {"v":01} | Malformed
          {"v":1,"v":1} | collides
          """)
  void refusesALine(String line, String cause) {
    assertThatThrownBy(() -> copy("v", "int", line)).hasMessageContaining(cause);
  }

  @Test
  void takesAByteOrderMarkAndACarriageReturnButOnlyUtf8() throws SerDeException {
    assertThat(copy("v", "string", "\uFEFF {\"v\": [1] }\r")).isEqualTo("{\"v\":\"[1]\"}");
    JsonSerDe serde = serde("v", "string");
    assertThatThrownBy(() -> serde.deserialize(new Text("{\"v\":\"é\"}".getBytes(ISO_8859_1))))
        .hasMessageContainingAll("UTF-8", "'v'");
    assertThatThrownBy(() -> serde.deserialize(new Text("\uFEFF{}".getBytes(UTF_16LE))))
        .hasMessageContaining("UTF-16");
  }

  @Test
  void convertsOnlyTheSelectedColumns() throws SerDeException {
    job.setBoolean("hive.io.file.read.all.columns", false);
    job.set("hive.io.file.readcolumn.ids", "1");

    assertThat(copy("a,b", "int:int", "{\"a\":\"x\",\"b\":2}")).isEqualTo("{\"a\":null,\"b\":2}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          millis | -1 | 1969-12-31 23:59:59.999
          seconds | 1700000000.25 | 2023-11-14 22:13:20.25
          micros, dd.MM.yyyy | "01.02.2024" | 2024-02-01 00:00:00
          MMM d\\, yyyy h:mm a Z | "Feb 1, 2024 1:05 PM +0100" | 2024-02-01 12:05:00
          millis | "2024-02-01" | 2024-02-01 00:00:00
          seconds | 1700000000000 |
          dd.MM.yyyy | "30.02.2024" |
          dd.MM.yyyy hh:mm | "01.02.2024 01:05" |
          """)
  void readsTimestampsInTheListedFormats(String formats, String json, String expected)
      throws SerDeException {
    job.set("hive.local.time.zone", "UTC");
    table.setProperty("timestamp.formats", formats);
    String line = "{\"v\":" + json + "}";

    if (expected == null) {
      assertThatThrownBy(() -> copy("v", "timestamp", line)).hasMessageContaining("does not fit");
    } else {
      assertThat(copy("v", "timestamp", line)).isEqualTo("{\"v\":\"" + expected + "\"}");
    }
  }

  @ParameterizedTest
  @CsvSource({"errors.ignore, yes", "timestamp.formats, unix"})
  void refusesANewTableWithABadProperty(String key, String value) {
    table.setProperty(key, value);

    assertThatThrownBy(() -> serde("v", "int")).hasMessageContainingAll(key, value);
  }

  private String copy(String columns, String types, String line) throws SerDeException {
    JsonSerDe serde = serde(columns, types);
    return serde
        .serialize(serde.deserialize(new Text(line)), serde.getObjectInspector())
        .toString();
  }

  private JsonSerDe serde(String columns, String types) throws SerDeException {
    table.setProperty("name", "db.t");
    table.setProperty("columns", columns);
    table.setProperty("columns.types", types);
    JsonSerDe serde = new JsonSerDe();
    serde.initialize(job, table);
    return serde;
  }
}
