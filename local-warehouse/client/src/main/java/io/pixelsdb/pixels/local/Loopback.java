package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** The only address on which children listen. */
final class Loopback {
  static final String ADDRESS = "127.0.0.1";

  private Loopback() {}

  static int freePort() throws IOException {
    return freePorts(1).get(0);
  }

  /** They differ, since each is held until all are found. */
  static List<Integer> freePorts(int count) throws IOException {
    List<ServerSocket> sockets = new ArrayList<>();
    try {
      while (sockets.size() < count) {
        sockets.add(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));
      }
      return sockets.stream().map(ServerSocket::getLocalPort).toList();
    } finally {
      for (ServerSocket socket : sockets) {
        socket.close();
      }
    }
  }
}
