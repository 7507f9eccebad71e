package io.pixelsdb.pixels.local.hive;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** One of Hive's servers, run in this JVM through its main class. */
final class LoopbackServer {
  private static final long POLL_MILLIS = 50;

  private LoopbackServer() {}

  /** Starts the server and returns once it accepts connections. */
  static void start(int port, String mainClass, String... arguments)
      throws IOException, InterruptedException, ExecutionException {
    FutureTask<?> main =
        new FutureTask<>(() ->
            Class.forName(mainClass)
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments));
    new Thread(main, "server").start();
    while (!isListening(port)) {
      if (main.isDone()) {
        main.get();
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static boolean isListening(int port) throws IOException {
    try {
      new Socket(InetAddress.getLoopbackAddress(), port).close();
      return true;
    } catch (ConnectException notYet) {
      return false;
    }
  }
}
