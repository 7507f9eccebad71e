package io.pixelsdb.pixels.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Remembers why a write failed, which the {@code PrintWriter} above it does not. */
public final class ResultStream extends ProxyOutputStream {
  private @Nullable IOException failure;

  public ResultStream(OutputStream target) {
    super(target);
  }

  @Override
  protected void handleIOException(IOException e) throws IOException {
    failure = e;
    throw e;
  }

  /** Empty also if the reader of a pipe has had enough, as {@code head} does. */
  public Optional<IOException> failureToReport() {
    return Optional.ofNullable(failure).filter(e -> !isClosedPipe(e));
  }

  /** Only the message tells, and it is in the user's language. So this provokes one to compare. */
  private static boolean isClosedPipe(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException closedPipe) {
      return Objects.equals(closedPipe.getMessage(), failure.getMessage());
    }
  }
}
