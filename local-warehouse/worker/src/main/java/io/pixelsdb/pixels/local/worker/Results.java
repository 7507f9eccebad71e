package io.pixelsdb.pixels.local.worker;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the outcome of statements to the parent. */
public final class Results {
  private final DataOutputStream out;

  Results(OutputStream pipe) {
    out = new DataOutputStream(new BufferedOutputStream(pipe, 1 << 16));
  }

  /** Begins a result. */
  public void columns(List<String> names) throws IOException {
    send(Reply.COLUMNS, names);
  }

  /** Adds a row of values that {@link Wire} can encode. */
  public void row(List<?> values) throws IOException {
    send(Reply.ROW, values);
  }

  void done() throws IOException {
    send(Reply.DONE, null);
    out.flush();
  }

  void failed(Throwable failure) throws IOException {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    System.err.print(trace);
    send(Reply.FAILED, trace.toString());
    out.flush();
  }

  private void send(Reply reply, @Nullable Object value) throws IOException {
    Wire.write(out, reply.name());
    Wire.write(out, value);
  }
}
