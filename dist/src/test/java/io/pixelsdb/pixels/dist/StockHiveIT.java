package io.pixelsdb.pixels.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.HiveServer;
import io.pixelsdb.pixels.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Both ways of the manual to give the jar to a HiveServer2, with the manual's statements. */
@EnabledIfSystemProperty(named = "pixels.all.versions", matches = "true")
class StockHiveIT {

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;
  private static LocalWarehouse warehouse;
  private static List<String> definitions;

  @BeforeAll
  static void start() throws IOException {
    warehouse = LocalWarehouse.open(folder);
    definitions =
        Pattern.compile("```sql\n(.*?);\n```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/hive.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
  }

  @AfterAll
  static void stop() {
    warehouse.close();
  }

  @Test
  void fromAuxlibItHasANameAndReadsInBatches() throws Exception {
    try (HiveServer server = HiveServer.withAuxlib(warehouse, Map.of());
        Connection session = server.connect(System.getProperty("user.name"))) {
      run(session, definitions.get(0));
      for (String engine : List.of("mr", "tez")) {
        run(session, "SET hive.execution.engine=" + engine);
        run(
            session,
            "INSERT INTO sales PARTITION (day='2024-02-29') VALUES (1, 7.50, '" + engine + "')");

        String query = "SELECT sum(price) FROM sales WHERE note = '" + engine + "'";
        assertThat(run(session, query)).containsExactly("7.50");
        assertThat(run(session, "EXPLAIN " + query)).anyMatch(line -> line.contains("vectorized"));
      }
    }
  }

  /** On MapReduce, since only YARN gives the jar to the tasks of Tez. */
  @Test
  void addJarServesEachSessionOfAServerThatIsInUse() throws Exception {
    try (HiveServer server = HiveServer.withoutPixels(warehouse)) {
      for (String database : List.of("first_session", "next_session")) {
        try (Connection session = server.connect(System.getProperty("user.name"))) {
          run(session, "CREATE DATABASE " + database);
          run(session, "USE " + database);
          run(session, "CREATE TABLE earlier (id INT) STORED AS ORC");

          run(session, "ADD JAR " + EngineVersion.HIVE_4_0.pixelsJar().toUri());
          run(session, definitions.get(1));
          run(session, "INSERT INTO returns VALUES (1, 'late'), (2, 'broken')");

          assertThat(run(session, "SELECT reason FROM returns WHERE id = 2"))
              .containsExactly("broken");
          assertThat(run(session, "SELECT sum(id) FROM returns")).containsExactly("3");
        }
      }
    }
  }

  /** Returns the first column of the result, if there is one. */
  private static List<String> run(Connection session, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = session.createStatement()) {
      if (statement.execute(sql)) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          values.add(rows.getString(1));
        }
      }
    }
    return values;
  }
}
