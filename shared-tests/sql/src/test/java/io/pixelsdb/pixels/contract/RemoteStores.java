package io.pixelsdb.pixels.contract;

import io.pixelsdb.pixels.local.LocalHdfs;
import io.pixelsdb.pixels.local.LocalS3;
import io.pixelsdb.pixels.local.S3Connector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Starts the HDFS and the S3 server that all tests of a run share. That must precede the start of
 * {@link SharedWarehouse}, so these tests have a JVM to themselves.
 */
final class RemoteStores implements BeforeAllCallback {
  private static LocalHdfs hdfs;
  private static LocalS3 s3;
  private static CountingProxy proxy;
  private static S3Connector connector;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    if (proxy != null) {
      return;
    }
    s3 = new LocalS3(Path.of("seaweedfs.log"));
    Runtime.getRuntime().addShutdownHook(new Thread(s3::close));
    hdfs = new LocalHdfs(Path.of("hdfs.log"));
    Runtime.getRuntime().addShutdownHook(new Thread(hdfs::close));
    proxy = new CountingProxy(s3.port());
    connector =
        new S3Connector(
            proxy.port(),
            Map.of(
                // Fewer than the files that a task opens ahead, so that a hoarded connection shows.
                "fs.s3a.connection.maximum", "8",
                "fs.s3a.connection.acquisition.timeout", "15s",
                // SeaweedFS refuses to copy a multipart upload on condition of the ETag that it
                // gave
                // it.
                "fs.s3a.change.detection.mode", "client",
                "fs.s3a.attempts.maximum", "1",
                "fs.s3a.retry.limit", "1"));
  }

  /** Null in a run without these stores. */
  static S3Connector s3Connector() {
    return connector;
  }

  static String hdfsRoot() {
    return hdfs.root();
  }

  static String s3Root() {
    return s3.root();
  }

  /** All that the engines and the metastore send to S3 passes through it. */
  static CountingProxy s3Proxy() {
    return proxy;
  }
}
