package io.pixelsdb.pixels.api.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A session of HiveServer2. */
final class JdbcSession implements SqlSession {
  private final Connection connection;

  JdbcSession(Connection connection) {
    this.connection = connection;
  }

  @Override
  public List<String> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? rowsOf(statement.getResultSet()) : List.of();
    }
  }

  /** With caching, the server reads the result while the query can still be interrupted. */
  @Override
  public Optional<List<String>> rowsUnlessCancelled(String query, Duration wait) throws Exception {
    rows("SET hive.fetch.task.caching=true");
    try (Statement statement = connection.createStatement()) {
      // Until it is compiled, a query has no handle by which to cancel it.
      statement.getClass().getMethod("executeAsync", String.class).invoke(statement, query);
      Thread.sleep(wait.toMillis());
      statement.cancel();
      try {
        return Optional.of(rowsOf(statement.getResultSet()));
      } catch (SQLException e) {
        assertThat(e.toString()).containsIgnoringCase("cancel");
        return Optional.empty();
      }
    } finally {
      rows("SET hive.fetch.task.caching=false");
    }
  }

  @Override
  public void abandon(String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeQuery(query).next()).isTrue();
      statement.cancel();
    }
  }

  private static List<String> rowsOf(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= width; column++) {
        row.add(result.getString(column));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
