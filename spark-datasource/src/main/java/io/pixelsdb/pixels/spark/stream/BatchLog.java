package io.pixelsdb.pixels.spark.stream;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Records in a query's checkpoint how far its batches got. Each record is an empty file, so none
 * can be half written.
 */
final class BatchLog {
  private static final String BEGUN = ".begun";
  private static final String DONE = ".done";

  private final FileSystem fileSystem;
  private final Path directory;

  BatchLog(String checkpoint, Configuration conf) throws IOException {
    this.directory = new Path(checkpoint, "pixels");
    this.fileSystem = directory.getFileSystem(conf);
    fileSystem.mkdirs(directory);
  }

  boolean isDone(long batchId) throws IOException {
    for (FileStatus record : fileSystem.listStatus(directory)) {
      String name = record.getPath().getName();
      if (name.endsWith(DONE) && Long.parseLong(name.replace(DONE, "")) >= batchId) {
        return true;
      }
    }
    return false;
  }

  boolean wasBegun(long batchId) throws IOException {
    return fileSystem.exists(new Path(directory, batchId + BEGUN));
  }

  void begin(long batchId) throws IOException {
    fileSystem.create(new Path(directory, batchId + BEGUN), /* overwrite= */ true).close();
  }

  /** The new record speaks for all earlier batches too, so it is the only one to stay. */
  void finish(long batchId) throws IOException {
    FileStatus[] earlier = fileSystem.listStatus(directory);
    fileSystem.create(new Path(directory, batchId + DONE), /* overwrite= */ true).close();
    for (FileStatus record : earlier) {
      fileSystem.delete(record.getPath(), false);
    }
  }
}
