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
  private static final String USER = System.getProperty("user.name");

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
        Connection session = server.connect(USER)) {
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

  /** Only the first session runs jobs, since in local mode they would get its classes. */
  @Test
  void addJarServesEachSessionOfAServerThatIsInUse() throws Exception {
    String addJar = "ADD JAR " + EngineVersion.HIVE_4_0.pixelsJar().toUri();
    String lookup = "SELECT reason FROM returns WHERE id = 2";
    try (HiveServer server = HiveServer.withoutPixels(warehouse)) {
      try (Connection first = server.connect(USER)) {
        run(first, "CREATE TABLE earlier (id INT) STORED AS ORC");
        run(first, addJar);
        run(first, definitions.get(1));
        run(first, "INSERT INTO returns VALUES (1, 'late'), (2, 'broken')");

        assertThat(run(first, "SELECT sum(id) FROM returns")).containsExactly("3");
        assertThat(run(first, lookup)).containsExactly("broken");
      }
      try (Connection next = server.connect(USER)) {
        run(next, addJar);

        assertThat(run(next, lookup)).containsExactly("broken");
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
