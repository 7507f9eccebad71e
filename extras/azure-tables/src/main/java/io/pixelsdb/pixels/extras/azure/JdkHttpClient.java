package io.pixelsdb.pixels.extras.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.IOUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Sends the SDK's GET requests with the JDK's client, which has no threads or native code. */
final class JdkHttpClient implements HttpClient {
  private static final int CONNECT_MILLIS = 15_000;

  /** Azure gives up a query after 30 seconds. */
  private static final int READ_MILLIS = 60_000;

  @Override
  public Mono<HttpResponse> send(HttpRequest request) {
    return Mono.fromCallable(() -> get(request));
  }

  @Override
  public HttpResponse sendSync(HttpRequest request, Context context) {
    try {
      return get(request);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static HttpResponse get(HttpRequest request) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) request.getUrl().openConnection();
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout(READ_MILLIS);
    connection.setInstanceFollowRedirects(false);
    request
        .getHeaders()
        .forEach(each -> connection.setRequestProperty(each.getName(), each.getValue()));
    int status = connection.getResponseCode();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (InputStream in =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? connection.getInputStream()
            : connection.getErrorStream()) {
      if (in != null) {
        IOUtils.copyBytes(in, body, 1 << 16);
      }
    }
    if (body.size() < connection.getContentLengthLong()) {
      throw new IOException("The answer was cut short");
    }
    HttpHeaders headers = new HttpHeaders();
    connection
        .getHeaderFields()
        .forEach((name, values) -> {
          // The status line has no name.
          if (name != null) {
            headers.set(HttpHeaderName.fromString(name), values);
          }
        });
    return new Answer(request, status, headers, body.toByteArray());
  }

  private static final class Answer extends HttpResponse {
    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    Answer(HttpRequest request, int status, HttpHeaders headers, byte[] body) {
      super(request);
      this.status = status;
      this.headers = headers;
      this.body = body;
    }

    @Override
    public int getStatusCode() {
      return status;
    }

    @Override
    @SuppressWarnings("deprecation")
    public String getHeaderValue(String name) {
      return headers.getValue(HttpHeaderName.fromString(name));
    }

    @Override
    public HttpHeaders getHeaders() {
      return headers;
    }

    @Override
    public Flux<ByteBuffer> getBody() {
      return Flux.defer(() -> Flux.just(ByteBuffer.wrap(body)));
    }

    @Override
    public Mono<byte[]> getBodyAsByteArray() {
      return Mono.just(body);
    }

    @Override
    public Mono<String> getBodyAsString() {
      return getBodyAsString(StandardCharsets.UTF_8);
    }

    @Override
    public Mono<String> getBodyAsString(Charset charset) {
      return Mono.just(new String(body, charset));
    }
  }
}
