package io.pixelsdb.pixels.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.local.worker.Reply;
import io.pixelsdb.pixels.local.worker.Wire;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The parent's end of the pipes to a child JVM. */
final class WorkerProcess implements AutoCloseable {
  private static final int STOP_SECONDS = 10;
  private static final int MAX_LOG_EXCERPT_BYTES = 4 << 20;

  private final String name;
  private final Workspace workspace;
  private final Process process;
  private final DataOutputStream requests;
  private final DataInputStream replies;

  WorkerProcess(String name, ProcessBuilder command, Workspace workspace) throws IOException {
    this.name = name;
    this.workspace = workspace;
    process = command.redirectError(logFile().toFile()).start();
    requests = new DataOutputStream(process.getOutputStream());
    replies = new DataInputStream(new BufferedInputStream(process.getInputStream(), 1 << 16));
  }

  Path logFile() {
    return workspace.logFile();
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  /** Lets the worker finish starting once something else has, without blocking the caller. */
  CompletableFuture<Void> connectAfter(CompletableFuture<?> prerequisite) {
    return prerequisite.thenRunAsync(this::connect, task -> new Thread(task, name).start());
  }

  synchronized Outcome request(String text, RowConsumer consumer) {
    long logOffset = logFile().toFile().length();
    long startNanos = System.nanoTime();
    try {
      Wire.write(requests, text);
      requests.flush();
      long rowCount = receive(consumer, logOffset);
      return new Outcome(rowCount, Duration.ofNanos(System.nanoTime() - startNanos));
    } catch (IOException e) {
      throw new EngineException(name + " has stopped. Its log is " + logFile(), e);
    }
  }

  /** Ends the worker's input, upon which it exits. */
  @Override
  public void close() {
    try {
      requests.close();
    } catch (IOException alreadyGone) {
      process.destroyForcibly();
    }
    process.onExit().completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS).join();
    process.destroyForcibly();
    workspace.delete();
  }

  private void connect() {
    try {
      request("connect", row -> {});
    } catch (EngineException e) {
      throw new EngineException(name + " did not start: " + e.getMessage(), e);
    }
  }

  private long receive(RowConsumer consumer, long logOffset) throws IOException {
    long rowCount = 0;
    while (true) {
      Reply reply = nextReply();
      Object payload = Wire.read(replies);
      switch (reply) {
        case COLUMNS ->
            deliver(() -> consumer.columns(values(payload).stream().map(String::valueOf).toList()));
        case ROW -> {
          deliver(() -> consumer.row(values(payload).stream().map(ValueText::of).toList()));
          rowCount++;
        }
        case DONE -> {
          return rowCount;
        }
        case FAILED -> {
          String trace = String.valueOf(payload);
          throw new EngineException(
              RootCause.describe(trace, logSince(logOffset)), new EngineException(trace));
        }
      }
    }
  }

  /** Calls the consumer. If it throws, skips the rest of the answer to keep the pipe in step. */
  private void deliver(Runnable call) throws IOException {
    try {
      call.run();
    } catch (RuntimeException | Error e) {
      Reply reply;
      do {
        reply = nextReply();
        Wire.read(replies);
      } while (reply == Reply.ROW);
      throw e;
    }
  }

  private Reply nextReply() throws IOException {
    return Reply.valueOf(String.valueOf(Wire.read(replies)));
  }

  private static List<?> values(@Nullable Object payload) {
    return (List<?>) requireNonNull(payload);
  }

  private String logSince(long offset) {
    try (InputStream log = Files.newInputStream(logFile())) {
      log.skipNBytes(offset);
      return new String(log.readNBytes(MAX_LOG_EXCERPT_BYTES), UTF_8);
    } catch (IOException e) {
      return ""; // The stack trace must then speak for itself.
    }
  }
}
