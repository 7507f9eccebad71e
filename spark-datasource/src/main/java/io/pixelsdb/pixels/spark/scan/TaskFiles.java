package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/** The files of a task. It also carries what a join revealed after the reader factory was made. */
final class TaskFiles extends FilePartition {
  private static final long serialVersionUID = 1L;

  final Filter runtimeFilter;

  TaskFiles(int index, PartitionedFile[] files, Filter runtimeFilter) {
    super(index, files);
    this.runtimeFilter = runtimeFilter;
  }
}
