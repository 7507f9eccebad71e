package io.pixelsdb.pixels.extras.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpPipelineCallContext;
import com.azure.core.http.HttpPipelinePosition;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.ExponentialBackoffOptions;
import com.azure.core.http.policy.HttpLogDetailLevel;
import com.azure.core.http.policy.HttpLogOptions;
import com.azure.core.http.policy.HttpPipelineSyncPolicy;
import com.azure.core.http.policy.RetryOptions;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.ConfigurationBuilder;
import com.azure.core.util.Context;
import com.azure.core.util.UrlBuilder;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import io.pixelsdb.pixels.extras.common.Excerpt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Fetches pages of one table, for one thread. It handles continuation itself, since the SDK takes a
 * token without a row key for the end.
 */
final class TableService {
  /** The token of the first page, and the one that follows the last. */
  static final Map<String, String> NO_TOKEN = Collections.emptyMap();

  static final class Page {
    final List<TableEntity> entities;
    final Map<String, String> nextToken = new LinkedHashMap<>();

    private Page(List<TableEntity> entities, HttpHeaders headers) {
      this.entities = entities;
      for (String part : Arrays.asList("NextPartitionKey", "NextRowKey")) {
        String value = headers.getValue(HttpHeaderName.fromString("x-ms-continuation-" + part));
        if (value != null && !value.isEmpty()) {
          nextToken.put(part, value);
        }
      }
    }
  }

  private final TableAddress address;
  private final TableClient client;
  private Map<String, String> token = NO_TOKEN;

  TableService(TableOptions options, String key) {
    address = options.address;
    client =
        new TableClientBuilder()
            .endpoint(address.accountUri)
            .tableName(address.table)
            .credential(new AzureNamedKeyCredential(address.account, key))
            .httpClient(new JdkHttpClient())
            .httpLogOptions(new HttpLogOptions().setLogLevel(HttpLogDetailLevel.NONE))
            .configuration(
                new ConfigurationBuilder().putProperty("AZURE_TELEMETRY_DISABLED", "true").build())
            .retryOptions(
                new RetryOptions(
                    new ExponentialBackoffOptions()
                        .setMaxRetries(options.retries)
                        .setBaseDelay(Duration.ofMillis(200))
                        .setMaxDelay(Duration.ofSeconds(30))))
            .addPolicy(new Exchange())
            .buildClient();
  }

  /** An empty filter passes all entities, and an empty selection all properties. */
  Page fetch(String filter, List<String> selection, int maxEntities, Map<String, String> from)
      throws IOException {
    ListEntitiesOptions query =
        new ListEntitiesOptions()
            .setTop(maxEntities)
            .setFilter(filter.isEmpty() ? null : filter)
            .setSelect(selection.isEmpty() ? null : selection);
    token = from;
    try (PagedResponse<TableEntity> page =
        client.listEntities(query, null, Context.NONE).iterableByPage().iterator().next()) {
      return new Page(page.getValue(), page.getHeaders());
    } catch (RuntimeException e) {
      throw new IOException("Cannot read " + address + ": " + describe(e, filter), e);
    }
  }

  private static String describe(RuntimeException failure, String filter) {
    if (!(failure instanceof HttpResponseException)) {
      return String.valueOf(failure.getCause() == null ? failure : failure.getCause());
    }
    HttpResponse response = ((HttpResponseException) failure).getResponse();
    String code = response.getHeaderValue(HttpHeaderName.fromString("x-ms-error-code"));
    String status =
        "HTTP " + response.getStatusCode() + (code == null ? "" : " " + Excerpt.of(code));
    switch (response.getStatusCode()) {
      case 400:
        return "the service refuses the request ("
            + status
            + ")"
            + (filter.isEmpty() ? "" : ", whose filter is: " + filter);
      case 401:
      case 403:
        // A firewall or a disabled account also answers with 403.
        boolean blamesKey = code == null || code.equals("AuthenticationFailed");
        return "access is denied ("
            + status
            + "). Check "
            + (blamesKey ? "" : "the account's state and network rules, and ")
            + AzureSettings.STORAGE_KEY;
      case 404:
        return "it does not exist (" + status + ")";
      case 429:
      case 503:
        return "the service is still busy (" + status + ") after all " + AzureSettings.RETRIES;
      default:
        return status + ", " + failure.getMessage();
    }
  }

  /** Adds the token to a request, and reports the last attempt if that failed. */
  private final class Exchange extends HttpPipelineSyncPolicy {
    @Override
    public HttpPipelinePosition getPipelinePosition() {
      return HttpPipelinePosition.PER_CALL;
    }

    /** An error may come as XML, on which the SDK fails for want of a parser. */
    @Override
    protected HttpResponse afterReceivedResponse(
        HttpPipelineCallContext context, HttpResponse response) {
      if (response.getStatusCode() != 200) {
        throw new HttpResponseException(
            Excerpt.of(response.getBodyAsBinaryData().toString()), response);
      }
      return response;
    }

    @Override
    @SuppressWarnings("JdkObsolete") // Its successor is not in Java 8.
    protected void beforeSendingRequest(HttpPipelineCallContext context) {
      UrlBuilder url = UrlBuilder.parse(context.getHttpRequest().getUrl());
      try {
        for (Map.Entry<String, String> part : token.entrySet()) {
          url.setQueryParameter(part.getKey(), URLEncoder.encode(part.getValue(), UTF_8.name()));
        }
        context.getHttpRequest().setUrl(url.toUrl());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
