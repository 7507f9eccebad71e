package io.pixelsdb.pixels.extras.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plays what Azure does and Azurite does not: empty pages, half tokens and throttling. */
class SliceReaderTest {
  private static final String KEY = "c2VjcmV0LWtleQ==";

  private record Answer(int status, String body, String nextPartition, String nextRow) {}

  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final Queue<String> queries = new ConcurrentLinkedQueue<>();
  private volatile String errorCode = "ServerBusy";
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void followsTokensThroughEmptyPagesAndThrottling() throws IOException {
    page("1!4!a+b=", "r1", entity("a", ""));
    page("p2", null);
    failure(503);
    failure(429);
    page("p3", "r3");
    page(null, null, entity("b", ""));

    assertThat(read(null)).containsExactly("a/r", "b/r");
    assertThat(queries)
        .satisfiesExactly(
            query -> assertThat(query).doesNotContain("Next"),
            query -> assertThat(query).contains("NextPartitionKey=1!4!a+b=", "NextRowKey=r1"),
            query -> assertThat(query).contains("NextPartitionKey=p2").doesNotContain("NextRowKey"),
            query -> assertThat(query).contains("NextPartitionKey=p2"),
            query -> assertThat(query).contains("NextPartitionKey=p2"),
            query -> assertThat(query).contains("NextPartitionKey=p3"));
  }

  @Test
  void readsAPageWholeWhenASelectionMissesASpelling() throws IOException {
    page("p1", "r", entity("a", ",\"Name\":1,\"Other\":0"));
    page("p2", "r", entity("b", ",\"Name\":null"));
    page("p2", "r", entity("b", ",\"NAME\":2,\"Other\":0"));
    page(null, null, entity("c", ",\"Name\":3,\"NAME\":null"));

    assertThat(read(List.of("name"))).containsExactly("a/r=1", "b/r=2", "c/r=3");
    assertThat(queries.stream().map(query -> query.replaceAll(".*select=([^&]*).*|.+", "$1")))
        .containsExactly("", "PartitionKey,RowKey,Name", "", "PartitionKey,RowKey,Name,NAME");
  }

  @Test
  void givesUpWithTheCauseAndWithoutTheKey() {
    failure(503);
    failure(503);
    failure(503);

    assertThatThrownBy(() -> read(null))
        .hasMessageContainingAll("/account/events", "busy", "azure.table.retries")
        .satisfies(e -> assertThat(getStackTrace(e)).doesNotContain(KEY));
    assertThat(queries).hasSize(3);
  }

  @Test
  void aRefusalHasTheServicesCode() {
    errorCode = "InvalidHeaderValue";
    failure(400);
    assertThatThrownBy(() -> read(null)).hasMessageEndingWith("(HTTP 400 InvalidHeaderValue)");
    errorCode = "AuthorizationFailure";
    failure(403);
    assertThatThrownBy(() -> read(null))
        .hasMessageContainingAll("HTTP 403 AuthorizationFailure", "network rules");
  }

  private List<String> read(List<String> columns) throws IOException {
    Map<String, String> settings =
        Map.of(
            AzureSettings.TABLE_NAME, "events",
            AzureSettings.RETRIES, "2",
            AzureSettings.ACCOUNT_URI,
                "http://127.0.0.1:" + server.getAddress().getPort() + "/account");
    Slice slice = new Slice(new TableOptions(settings::get), KeyRanges.ALL, "", columns);
    SliceReader reader = new SliceReader(slice, KEY, () -> {});
    List<String> rows = new ArrayList<>();
    for (AzureEntity entity = new AzureEntity(); reader.next(entity); ) {
      rows.add(entity.key() + (columns == null ? "" : "=" + entity.get(columns.get(0))));
    }
    return rows;
  }

  private static String entity(String partition, String more) {
    return "{\"PartitionKey\":\"" + partition + "\",\"RowKey\":\"r\"" + more + "}";
  }

  private void page(String nextPartition, String nextRow, String... entities) {
    answers.add(
        new Answer(
            200, "{\"value\":[" + String.join(",", entities) + "]}", nextPartition, nextRow));
  }

  private void failure(int status) {
    String body = "{\"odata.error\":{\"code\":\"ServerBusy\",\"message\":{\"value\":\"Busy\"}}}";
    answers.add(new Answer(status, body, null, null));
  }

  private void answer(HttpExchange exchange) throws IOException {
    queries.add(exchange.getRequestURI().getQuery());
    Answer answer = answers.remove();
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    if (answer.status != 200) {
      exchange.getResponseHeaders().set("x-ms-error-code", errorCode);
    }
    if (answer.nextPartition != null) {
      exchange.getResponseHeaders().set("x-ms-continuation-NextPartitionKey", answer.nextPartition);
    }
    if (answer.nextRow != null) {
      exchange.getResponseHeaders().set("x-ms-continuation-NextRowKey", answer.nextRow);
    }
    byte[] body = answer.body.getBytes(UTF_8);
    exchange.sendResponseHeaders(answer.status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
