package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** The only address on which children listen. */
final class Loopback {
  static final String ADDRESS = "127.0.0.1";

  private Loopback() {}

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
