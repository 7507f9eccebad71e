package io.pixelsdb.pixels.api.reliability;

import io.pixelsdb.pixels.local.LocalHdfs;
import io.pixelsdb.pixels.local.LocalWarehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** The HDFS and the metastore that the tests of this package share. Their logs stay afterwards. */
final class Site {
  static final Path DIRECTORY = Path.of("target", "reliability").toAbsolutePath();
  static final LocalWarehouse WAREHOUSE;
  private static final LocalHdfs HDFS;

  static {
    FileUtils.deleteQuietly(DIRECTORY.toFile());
    WAREHOUSE = LocalWarehouse.open(DIRECTORY);
    Runtime.getRuntime().addShutdownHook(new Thread(WAREHOUSE::close));
    try {
      HDFS = new LocalHdfs(WAREHOUSE.logDirectory().resolve("hdfs.log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(HDFS::close));
  }

  private Site() {}

  static String uri(String name) {
    return HDFS.root() + "/" + name;
  }

  /** As its superuser. */
  static DistributedFileSystem hdfs() throws IOException {
    return (DistributedFileSystem) FileSystem.get(URI.create(uri("")), new Configuration());
  }
}
