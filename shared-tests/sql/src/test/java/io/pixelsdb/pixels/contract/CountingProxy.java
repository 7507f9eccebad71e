package io.pixelsdb.pixels.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes HTTP unchanged to a port on loopback, and records the requests. */
final class CountingProxy {
  record Request(String method, String path) {}

  private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z]+) (/\\S*) HTTP/1\\.1\r\n");

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

  CountingProxy(int serverPort) throws IOException {
    inBackground(() -> accept(serverPort));
  }

  int port() {
    return listener.getLocalPort();
  }

  List<Request> requestsDuring(Runnable action) {
    requests.clear();
    action.run();
    return List.copyOf(requests);
  }

  private void accept(int serverPort) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        inBackground(() -> forward(client, server));
        inBackground(() -> forward(server, client));
      }
    } catch (IOException e) {
      throw new AssertionError("The proxy has stopped", e);
    }
  }

  /** A client awaits each answer, so a request starts a piece of its own. */
  private void forward(Socket from, Socket to) {
    byte[] piece = new byte[1 << 16];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      for (int length = in.read(piece); length > 0; length = in.read(piece)) {
        Matcher line = REQUEST_LINE.matcher(new String(piece, 0, length, ISO_8859_1));
        if (line.lookingAt()) {
          requests.add(new Request(line.group(1), line.group(2)));
        }
        to.getOutputStream().write(piece, 0, length);
      }
    } catch (IOException e) {
      // One side has hung up, and now the other knows.
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
