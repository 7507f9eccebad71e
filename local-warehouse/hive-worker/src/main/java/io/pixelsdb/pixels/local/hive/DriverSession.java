package io.pixelsdb.pixels.local.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.local.worker.Results;
import io.pixelsdb.pixels.local.worker.Session;
import io.pixelsdb.pixels.local.worker.Worker;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.SerDeUtils;

/** Runs Hive's driver in this JVM, as Hive's own command line does. */
public final class DriverSession implements Session {
  private final HiveConf conf = new HiveConf(SessionState.class);
  private final SessionState state = new SessionState(conf);
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private DriverSession() throws ReflectiveOperationException {

    HiveVersions.redirect(state, "out", printed);
    HiveVersions.redirect(state, "err", System.err);
  }

  public static void main(String[] arguments) throws IOException {
    Worker.serve(DriverSession::new);
  }

  @Override
  public void connect() {
    SessionState.start(state);
  }

  @Override
  public void run(String sql, Results results) throws Exception {
    String statement = sql.trim();
    String[] words = statement.split("\\s+", -1);
    conf.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, RowFormatter.class.getName());
    // As a server, Hive leaves descriptions unpadded, but it would replace the row formatter too.
    state.setIsHiveServerQuery(words[0].matches("(?i)desc|describe|show"));
    printed.reset();
    CommandProcessor processor = CommandProcessorFactory.get(words, conf);
    if (HiveVersions.isDriver(processor)) {
      try {
        HiveVersions.run(processor, statement);
        fetch(processor, results);
      } finally {
        HiveVersions.call(processor, "close");
        HiveVersions.call(processor, "destroy");
      }
    } else {
      // SET, ADD JAR and their kin take what follows their name, and print their result.
      HiveVersions.run(processor, statement.substring(words[0].length()).trim());
      sendPrinted(results);
    }
  }

  private static void fetch(CommandProcessor driver, Results results) throws Exception {
    List<Object> rows = new ArrayList<>();
    boolean hasMore = HiveVersions.fetch(driver, rows);
    // An INSERT has a schema too, but no result.
    if (rows.isEmpty() && HiveVersions.get(driver, "isFetchingTable").equals(false)) {
      return;
    }
    Schema schema = (Schema) HiveVersions.get(driver, "getSchema");
    // MSCK reports what it did, but declares no columns.
    results.columns(
        schema.isSetFieldSchemas()
            ? schema.getFieldSchemas().stream().map(FieldSchema::getName).collect(toList())
            : singletonList("result"));
    while (hasMore || !rows.isEmpty()) {
      for (Object row : rows) {
        // The lines of an EXPLAIN do not pass through the row formatter.
        results.row(row instanceof List ? (List<?>) row : singletonList(row));
      }
      rows.clear();
      hasMore = hasMore && HiveVersions.fetch(driver, rows);
    }
  }

  @SuppressWarnings("JdkObsolete") // Its successor is not in Java 8.
  private void sendPrinted(Results results) throws IOException {
    if (printed.size() > 0) {
      results.columns(singletonList("result"));
      BufferedReader lines = new BufferedReader(new StringReader(printed.toString(UTF_8.name())));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        results.row(singletonList(line));
      }
    }
  }
}
