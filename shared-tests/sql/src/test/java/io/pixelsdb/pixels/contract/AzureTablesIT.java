package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.LocalAzurite;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AzureTablesIT extends ExtrasContract {
  private static final String PACKAGE = "io.pixelsdb.pixels.extras.azure.";
  private static final String KEY = "'azure.table.storage.key'='" + LocalAzurite.KEY + "'";
  private static final String KEYS = "partitionkey STRING, rowkey STRING, id INT";

  private static CountingProxy proxy;

  @BeforeAll
  static void fillTables() throws IOException {
    proxy = new CountingProxy(azurite().port());
    azurite()
        .createTable(
            "typed",
            List.of(
                """
                {"PartitionKey": "a", "RowKey": "1", "Name": "é", "Age": 7, "Ratio": 0.5, "Ok": true,
                 "Big": "9007199254740993", "Big@odata.type": "Edm.Int64",
                 "Seen": "2024-07-01T12:00:00.25Z", "Seen@odata.type": "Edm.DateTime",
                 "Raw": "AP8=", "Raw@odata.type": "Edm.Binary"}
                """,
                "{\"PartitionKey\": \"a\", \"RowKey\": \"2\", \"NAME\": \"b\", \"big\": 1}"));
    // Two entities in each partition, with ids from 1.
    List<String> partitions = List.of("a", "ab", "b", "o'neil", "x+y&z");
    azurite()
        .createTable(
            "keyed",
            generate(
                10,
                id ->
                    "{\"PartitionKey\": \"%s\", \"RowKey\": \"r'%d\", \"%s\": %d, \"Wide\": \"w\"}"
                        .formatted(
                            partitions.get((id - 1) / 2), id % 2, id == 2 ? "ID" : "Id", id)));
  }

  @Test
  @EveryVersion
  void readsEveryTypeAndKeepsTheKeyOutOfSight() throws IOException {
    createAzure(
        "t",
        "PartitionKey STRING, RowKey STRING, `Timestamp` TIMESTAMP, name STRING, age INT,"
            + " big BIGINT, ratio DOUBLE, ok BOOLEAN, seen TIMESTAMP, raw BINARY",
        "typed",
        KEY);

    assertRows(
        "SELECT partitionkey, rowkey, year(`timestamp`) > 2020, name, age, big, ratio, ok, seen,"
            + " hex(raw) FROM t",
        "a|1|true|é|7|9007199254740993|0.5|true|2024-07-01 08:00:00.25|00FF",
        "a|2|true|b|NULL|1|NULL|NULL|NULL|NULL");
    assertRefused("INSERT INTO t SELECT * FROM t", "read-only");
    for (Client client : Client.values()) {
      assertThat(
              client.output("EXPLAIN EXTENDED SELECT max(age) FROM t")
                  + client.output("DESCRIBE FORMATTED t")
                  + Files.readString(client.engine().logFile()))
          .contains("azure.table.name")
          .doesNotContain(LocalAzurite.KEY);
    }
  }

  @Test
  @EveryVersion
  void eachScanOfAJobGetsItsRows() {
    createAzure("t", KEYS, "keyed", KEY, "'azure.table.splits'='2'", "'azure.table.page.size'='3'");

    assertRows(
        "SELECT l.id, r.id FROM t l JOIN t r ON l.rowkey = r.rowkey"
            + " WHERE l.partitionkey = 'a' AND r.partitionkey > 'b'",
        "1|7",
        "1|9",
        "2|8",
        "2|10");
  }

  @Test
  void twoTablesOfOneJobKeepTheirSettings() {
    createAzure(
        "l", KEYS, "keyed", KEY, "'azure.table.filter'='Id ge 9'", "'azure.table.splits'='2'");
    createAzure("r", "age INT", "typed", KEY);
    String query = "SELECT id FROM l UNION ALL SELECT age FROM r";

    assertRows(query, "9", "10", "7", "NULL");
    HIVE.with("hive.execution.engine=mr", () -> assertRows(HIVE, query, "9", "10", "7", "NULL"));
    assertRows("SELECT count(*) FROM l", "2");
    assertRows("SELECT count(*) FROM l WHERE partitionkey < 'a' AND partitionkey > 'b'", "0");
  }

  @Test
  void keyFiltersFindTheirRows() {
    createAzure("t", KEYS, "keyed", KEY, "'azure.table.page.size'='1'", "'azure.table.splits'='3'");

    assertFilters(
        List.of(ReadPath.HIVE_ROWS, ReadPath.SPARK_BATCHES),
        "id",
        "partitionkey = \"o'neil\" -> 7 8",
        "partitionkey = \"a' or PartitionKey ne 'a\" ->",
        "partitionkey IN ('x+y&z', 'a', 'none') AND rowkey = \"r'1\" -> 1 9",
        "partitionkey > 'a' AND 'b' >= partitionkey -> 3 4 5 6",
        "partitionkey BETWEEN 'ab' AND 'b' -> 3 4 5 6",
        "partitionkey NOT BETWEEN 'ab' AND 'p' -> 1 2 9 10",
        "partitionkey LIKE 'a%' -> 1 2 3 4",
        "partitionkey < 'ab' OR id = 10 -> 1 2 10",
        "partitionkey <> 'a' AND rowkey < \"r'1\" -> 4 6 8 10",
        "partitionkey < '' ->");
  }

  @Test
  void theServiceGetsTheKeyFilterAndTheColumns() {
    createAzure("t", KEYS + ", wide STRING", "keyed", KEY, "'azure.table.page.size'='1'");

    for (ReadPath path : List.of(ReadPath.HIVE_ROWS, ReadPath.HIVE_BATCHES)) {
      List<String> requests =
          requests(path, "SELECT id FROM t WHERE partitionkey = \"o'neil\" AND rowkey > 'r'");
      assertThat(requests)
          .hasSize(2)
          .allMatch(each -> each.contains("(PartitionKey eq 'o''neil') and (RowKey gt 'r')"));
      assertThat(requests.get(1)).matches(".*select=PartitionKey,RowKey,Id(&.*)?");
    }
    assertThat(requests(ReadPath.SPARK_BATCHES, "SELECT wide FROM t"))
        .anyMatch(each -> each.matches(".*select=PartitionKey,RowKey,Wide(&.*)?"))
        .anyMatch(each -> each.contains("PartitionKey ge 'b' and PartitionKey lt 'o''neil'"));
  }

  @Test
  void sparkCreatesATableForBothEngines() {
    SPARK.run(forSpark("t", KEYS, properties("keyed", KEY)));

    assertRows("SELECT id FROM t WHERE id < 3", "1", "2");
    assertThat(HIVE.output("DESCRIBE FORMATTED t")).doesNotContain(LocalAzurite.KEY);
    SPARK.refuses(
        forSpark("u", KEYS, properties("keyed")).replace("'storage_handler'", "'other'"),
        "storage_handler");
  }

  @Test
  void aKeyCanBeReplacedOrComeFromTheSession() {
    createAzure("t", "age INT", "typed", "'azure.table.storage.key'='d3Jvbmc='");
    createAzure("keyless", "age INT", "typed");

    assertRefused("SELECT * FROM t", "access is denied");
    HIVE.run("ALTER TABLE t SET TBLPROPERTIES (" + KEY + ")");
    assertRows("SELECT * FROM t", "7", "NULL");
    assertThat(HIVE.output("DESCRIBE FORMATTED t")).doesNotContain(LocalAzurite.KEY);
    HIVE.run("DROP TABLE t");
    assertThat(directory("t").resolve("_azure.jceks")).doesNotExist();
    assertRefused("SELECT * FROM keyless", "no key", "azure.table.storage.key.pixels");
    SPARK.with(
        "azure.table.storage.key=" + LocalAzurite.KEY,
        () -> assertRows(SPARK, "SELECT * FROM keyless", "7", "NULL"));
  }

  @Test
  @EveryVersion
  void noKeyStaysAmongTheProperties() {
    createAzure("t", "age INT", "typed", KEY.replace("storage.key", "storage.key.pixels"));

    assertRows("SELECT * FROM t", "7", "NULL");
    HIVE.refuses(
        forHive(
            "u", "age INT", properties("typed", KEY.replace("storage.key", "storage.key.other"))),
        "azure.table.storage.key.pixels");
    for (Client client : Client.values()) {
      String alter = "ALTER TABLE t SET TBLPROPERTIES (" + KEY + ")";
      if (client.is(EngineVersion.HIVE_2_3)) {
        client.refuses(alter, "non-native table");
      } else {
        client.run(alter);
      }
      assertThat(client.output("SHOW TBLPROPERTIES t") + HIVE.output("DESCRIBE FORMATTED t"))
          .contains("azure.table.name")
          .doesNotContain("azure.table.storage.key", LocalAzurite.KEY);
    }
    assertRows("SELECT * FROM t", "7", "NULL");
  }

  @Test
  void faultsAreNamed() {
    createAzure("t", "big INT, age INT", "typed", KEY);
    createAzure("gone", "age INT", "missing", KEY);

    assertRows("SELECT age FROM t", "7", "NULL");
    assertRefused("SELECT big FROM t", "entity a/1", "Column 'big'", "does not fit int");
    assertRefused("SELECT * FROM gone", "/missing", "does not exist");
    HIVE.refuses(forHive("u", "d DATE", properties("typed")), "Column 'd' is date");
    HIVE.refuses(forHive("u", "i INT", KEY), "needs the setting azure.table.name");
  }

  private static List<String> requests(ReadPath path, String query) {
    return proxy.requestsDuring(() -> assertThat(path.rows(query)).isNotEmpty()).stream()
        .map(request -> URLDecoder.decode(request.path(), UTF_8))
        .toList();
  }

  private static void createAzure(String name, String columns, String table, String... more) {
    HIVE.run(forHive(name, columns, properties(table, more)));
    if (!sharesMetastore()) {
      SPARK.run(forSpark(name, columns, properties(table, more)));
    }
  }

  private static String properties(String table, String... more) {
    String address =
        "'azure.table.name'='%s', 'azure.table.account.uri'='%s'"
            .formatted(table, LocalAzurite.uri(proxy.port()));
    return String.join(", ", Stream.concat(Stream.of(address), Stream.of(more)).toList());
  }

  private static String forHive(String name, String columns, String properties) {
    return "CREATE EXTERNAL TABLE %s (%s) STORED BY '%sAzureTableStorageHandler' TBLPROPERTIES (%s)"
        .formatted(name, columns, PACKAGE, properties);
  }

  private static String forSpark(String name, String columns, String properties) {
    return """
    CREATE TABLE %1$s (%2$s) ROW FORMAT SERDE '%3$sAzureTableSerDe'
    STORED AS INPUTFORMAT '%3$sAzureTableHiveFormat' OUTPUTFORMAT '%3$sAzureTableHiveFormat'
    TBLPROPERTIES ('storage_handler'='%3$sAzureTableStorageHandler', %4$s)
    """
        .formatted(name, columns, PACKAGE, properties);
  }
}
