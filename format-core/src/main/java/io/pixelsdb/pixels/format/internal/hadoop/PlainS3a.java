package io.pixelsdb.pixels.format.internal.hadoop;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Avoids S3A's "analytics" streams, the default of Hadoop 3.5. They cache by name, and so return
 * the old bytes of a file that Hive has overwritten. They also ask for each file's length, one file
 * at a time, and fetch more than was asked. Only a whole file system can choose its streams, so we
 * keep a second one for the bucket, and other formats keep theirs.
 */
final class PlainS3a {
  private static final String STREAM_TYPE = "input.stream.type";

  /** Each is closed once the application has dropped the file system that it stands in for. */
  private static final Map<WeakReference<FileSystem>, FileSystem> STAND_INS = new HashMap<>();

  private PlainS3a() {}

  /** Returns the file system itself unless it has those streams. Call it as the user who reads. */
  static FileSystem inPlaceOf(FileSystem fileSystem) throws IOException {
    if (!"s3a".equals(fileSystem.getUri().getScheme())
        || !RemoteInputFile.HAS_OPEN_FILE
        || !fileSystem.hasPathCapability(new Path("/"), "fs.s3a." + STREAM_TYPE + ".analytics")) {
      return fileSystem;
    }
    // Without Hadoop's cache, no one keeps the original while we read.
    return fileSystem.getConf().getBoolean("fs.s3a.impl.disable.cache", false)
        ? FileSystem.get(fileSystem.getUri(), withPlainStreams(fileSystem))
        : standIn(fileSystem);
  }

  @SuppressWarnings("ReferenceEquality")
  private static synchronized FileSystem standIn(FileSystem original) throws IOException {
    Iterator<Map.Entry<WeakReference<FileSystem>, FileSystem>> entries =
        STAND_INS.entrySet().iterator();
    while (entries.hasNext()) {
      Map.Entry<WeakReference<FileSystem>, FileSystem> entry = entries.next();
      FileSystem known = entry.getKey().get();
      if (known == original) {
        return entry.getValue();
      } else if (known == null) {
        entries.remove();
        entry.getValue().close();
      }
    }
    FileSystem standIn = FileSystem.newInstance(original.getUri(), withPlainStreams(original));
    STAND_INS.put(new WeakReference<>(original), standIn);
    return standIn;
  }

  private static Configuration withPlainStreams(FileSystem fileSystem) {
    Configuration conf = new Configuration(fileSystem.getConf());
    conf.set("fs.s3a." + STREAM_TYPE, "classic");
    conf.unset("fs.s3a.bucket." + fileSystem.getUri().getHost() + "." + STREAM_TYPE);
    return conf;
  }
}
