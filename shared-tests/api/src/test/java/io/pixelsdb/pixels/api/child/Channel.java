package io.pixelsdb.pixels.api.child;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;

/** One end of the connection between a child JVM and its parent. */
final class Channel {
  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  Channel(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    out = new ObjectOutputStream(socket.getOutputStream());
    in = new ObjectInputStream(socket.getInputStream());
  }

  void send(Message message) {
    try {
      out.writeObject(message);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Message receive() throws IOException {
    try {
      return (Message) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
