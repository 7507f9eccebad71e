package io.pixelsdb.pixels.local.hive;

import io.pixelsdb.pixels.local.worker.Results;
import io.pixelsdb.pixels.local.worker.Session;
import io.pixelsdb.pixels.local.worker.Worker;
import java.io.IOException;

/** Serves the Thrift metastore on the port that is its argument. */
public final class MetastoreSession implements Session {
  private final String port;

  private MetastoreSession(String port) {
    this.port = port;
  }

  public static void main(String[] arguments) throws IOException {
    Worker.serve(() -> new MetastoreSession(arguments[0]));
  }

  @Override
  public void connect() throws Exception {
    LoopbackServer.start(
        Integer.parseInt(port), "org.apache.hadoop.hive.metastore.HiveMetaStore", "-p", port);
  }

  @Override
  public void run(String sql, Results results) {
    throw new IllegalStateException("The metastore takes its requests over Thrift");
  }
}
