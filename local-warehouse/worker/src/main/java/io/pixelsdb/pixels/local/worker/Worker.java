package io.pixelsdb.pixels.local.worker;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The main loop of a child JVM. Requests are strings on standard input: the first says that the
 * metastore is up, and each later one is a statement. {@link Reply Replies} go to standard output.
 *
 * <p>The JVM exits when its input ends, which the operating system sees to however the parent dies.
 */
public final class Worker {
  private static final long SHUTDOWN_GRACE_MILLIS = 3_000;

  private Worker() {}

  /** Serves the parent until it goes away. Never returns. */
  public static void serve(Callable<Session> factory) throws IOException {
    Scratch.deleteOnExit();
    Results results = new Results(new FileOutputStream(FileDescriptor.out));
    BlockingQueue<String> requests = listen();
    // The pipe is ours alone, whatever an engine prints.
    System.setOut(System.err);
    try {
      Session session = factory.call();
      requests.take();
      session.connect();
      results.done();
      while (true) {
        run(session, requests.take(), results);
      }
    } catch (Throwable failure) {
      results.failed(failure);
    } finally {
      exit(1);
    }
  }

  private static void run(Session session, String sql, Results results) throws IOException {
    try {
      session.run(sql, results);
      results.done();
    } catch (Throwable failure) {
      results.failed(failure);
    }
  }

  /** Reads on a thread of its own, to notice the end of input in the middle of a statement. */
  static BlockingQueue<String> listen() {
    DataInputStream in = new DataInputStream(System.in);
    System.setIn(new ByteArrayInputStream(new byte[0]));
    BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    Runnable listener =
        () -> {
          try {
            while (true) {
              requests.add(String.valueOf(Wire.read(in)));
            }
          } catch (IOException parentIsGone) {
            exit(0);
          }
        };
    new Thread(listener, "parent-listener").start();
    return requests;
  }

  /** Gives the engine's shutdown hooks a moment, but does not let them keep the JVM alive. */
  static void exit(int status) {
    new Thread(() -> System.exit(status), "exit").start();
    try {
      Thread.sleep(SHUTDOWN_GRACE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(status);
  }
}
