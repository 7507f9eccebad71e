package io.pixelsdb.pixels.local.hive;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.local.worker.Results;
import io.pixelsdb.pixels.local.worker.Session;
import io.pixelsdb.pixels.local.worker.Worker;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs HiveServer2 in this JVM and talks to it through JDBC. The arguments are its port and the
 * jars to add to the session.
 */
public final class ServerSession implements Session {
  private final int port;
  private final List<String> jars;
  private final Field receivedRow;
  private @Nullable Connection connection;

  private ServerSession(String[] arguments) throws ReflectiveOperationException {
    port = Integer.parseInt(arguments[0]);
    jars = Arrays.asList(arguments).subList(1, arguments.length);
    // JDBC's getters go through java.sql dates, which lack days and hours that Hive has.
    receivedRow = Class.forName("org.apache.hive.jdbc.HiveBaseResultSet").getDeclaredField("row");
    receivedRow.setAccessible(true);
  }

  public static void main(String[] arguments) throws IOException {
    Worker.serve(() -> new ServerSession(arguments));
  }

  @Override
  public void connect() throws Exception {
    LoopbackServer.start(port, "org.apache.hive.service.server.HiveServer2");
    String url = "jdbc:hive2://" + InetAddress.getLoopbackAddress().getHostAddress() + ":" + port;
    connection = DriverManager.getConnection(url, System.getProperty("user.name"), "");
    try (Statement statement = connection.createStatement()) {
      for (String jar : jars) {
        statement.execute("ADD JAR " + jar);
      }
    }
  }

  @Override
  public void run(String sql, Results results) throws Exception {
    try (Statement statement = requireNonNull(connection).createStatement()) {
      if (statement.execute(sql)) {
        send(statement.getResultSet(), results);
      }
    }
  }

  private void send(ResultSet rows, Results results) throws Exception {
    ResultSetMetaData columns = rows.getMetaData();
    List<String> names = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      names.add(columns.getColumnName(column));
    }
    results.columns(names);
    while (rows.next()) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Object received : (Object[]) receivedRow.get(rows)) {
        values.add(received == null ? null : value(received, columns, values.size() + 1));
      }
      results.row(values);
    }
  }

  private static Object value(Object received, ResultSetMetaData columns, int column)
      throws SQLException {
    String type = columns.getColumnTypeName(column);
    if (type.equals("decimal")) {
      return HiveText.decimal(received.toString(), columns.getScale(column));
    } else if (type.equals("float")) {
      return ((Number) received).floatValue();
    } else if (type.startsWith("timestamp")) {
      return HiveText.timestamp(received.toString());
    }
    return received;
  }
}
