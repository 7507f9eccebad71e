package io.pixelsdb.pixels.local.spark;

import io.pixelsdb.pixels.local.worker.Results;
import io.pixelsdb.pixels.local.worker.Wire;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Holds a result of any size on disk, one file for each partition. Spark's own ways either hold all
 * rows in memory or compute one partition at a time.
 */
final class Spool implements Closeable {
  private final File directory = Files.createTempDirectory("result").toFile();

  Spool() throws IOException {}

  /** Computes the rows and returns the number of partitions. */
  int fill(RDD<InternalRow> rows, RowConverter converter) {
    File target = directory; // Tasks are serialized, so they must not capture this object.
    JavaRDD<InternalRow> partitions = rows.toJavaRDD();
    partitions.foreachPartition(
        partition -> write(file(target, TaskContext.getPartitionId()), partition, converter));
    return partitions.getNumPartitions();
  }

  void drain(int partitionCount, Results results) throws IOException {
    for (int partition = 0; partition < partitionCount; partition++) {
      File file = file(directory, partition);
      try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
        while (Wire.read(in) instanceof List<?> row) {
          results.row(row);
        }
      }
    }
  }

  @Override
  public void close() {
    // Tasks of a failed job may still be writing, and must not hide its error.
    FileUtils.deleteQuietly(directory);
  }

  private static void write(File file, Iterator<InternalRow> rows, RowConverter converter)
      throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file)))) {
      while (rows.hasNext()) {
        Wire.write(out, converter.convert(rows.next()));
      }
      Wire.write(out, null);
    }
  }

  private static File file(File directory, int partition) {
    return new File(directory, Integer.toString(partition));
  }
}
