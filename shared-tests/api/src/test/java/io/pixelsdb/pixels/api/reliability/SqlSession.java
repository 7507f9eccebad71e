package io.pixelsdb.pixels.api.reliability;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One of many clients of an engine. */
interface SqlSession extends AutoCloseable {
  /** Runs a statement. In each row of its result, "|" separates the values. */
  List<String> rows(String statement) throws Exception;

  /** Cancels a query after a while. Returns its rows if it finished first. */
  Optional<List<String>> rowsUnlessCancelled(String query, Duration wait) throws Exception;

  /** Reads the first row of a long result, and gives up the rest. */
  void abandon(String query) throws Exception;

  @Override
  void close() throws SQLException;
}
