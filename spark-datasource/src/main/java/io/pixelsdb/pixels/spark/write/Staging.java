package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.format.internal.table.StagingArea;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A hidden directory that one job writes to, and from which its files are then moved into place.
 * Spark itself deletes old files before it overwrites, and lets concurrent jobs share, and remove,
 * one temporary directory.
 */
final class Staging implements Closeable {
  private final SparkSession session;
  private final Configuration conf;
  private final FileSystem fileSystem;
  private final StagingArea area;
  private final Path directory;

  /** The outermost directory that did not exist before, if any. */
  private final @Nullable Path created;

  Staging(SparkSession session, Path parent, Configuration conf) throws IOException {
    this.session = session;
    this.conf = conf;
    this.fileSystem = parent.getFileSystem(conf);
    this.created = fileSystem.exists(parent) ? null : parent;
    this.area = StagingArea.create(parent, conf);
    this.directory = area.output();
  }

  static boolean isStaging(Path path) {
    return !path.isRoot() && StagingArea.owns(path.getParent());
  }

  /** Whether a directory exists only because of writes that have not committed. */
  static boolean isAllThatFills(Path directory, Configuration conf) throws IOException {
    FileSystem fileSystem = directory.getFileSystem(conf);
    return fileSystem.exists(directory)
        && Stream.of(fileSystem.listStatus(directory))
            .anyMatch(entry -> StagingArea.owns(entry.getPath()))
        && TableFiles.list(directory, conf).isEmpty();
  }

  Publication newPublication() {
    return new Publication(area, conf);
  }

  /** Runs Spark's own file write, with this directory as its destination. */
  void write(Rows rows) {
    LogicalPlan command =
        new InsertIntoHadoopFsRelationCommand(
            directory,
            Scalas.toScala(rows.staticPartitions()),
            false,
            Scalas.toSeq(rows.partitionColumns()),
            Option.empty(),
            new PixelsFileFormat(),
            Scalas.toScala(rows.options()),
            rows.query(),
            SaveMode.Append,
            Option.empty(),
            Option.empty(),
            Scalas.toSeq(rows.columnNames()));
    session.sessionState().executePlan(command, CommandExecutionMode.ALL()).assertCommandExecuted();
  }

  /** The written files, by their directory below this one: "" or, for a partition, "a=1/b=2". */
  Map<String, List<Path>> files() throws IOException {
    Map<String, List<Path>> files = new TreeMap<>();
    int prefixLength = directory.toString().length();
    for (FileStatus file : TableFiles.listAll(List.of(directory), conf).get(0)) {
      String parent = file.getPath().getParent().toString();
      files
          .computeIfAbsent(
              parent.substring(Math.min(parent.length(), prefixLength + 1)),
              key -> new ArrayList<>())
          .add(file.getPath());
    }
    return files;
  }

  /** Puts Spark's mark of a finished job, if it made one, into the destination. */
  void markSuccess(Path destination) throws IOException {
    try {
      if (fileSystem.exists(new Path(directory, "_SUCCESS"))) {
        fileSystem.create(new Path(destination, "_SUCCESS"), /* overwrite= */ true).close();
      }
    } catch (IOException e) {
      throw new IOException(
          "The rows were written to " + destination + ", but its _SUCCESS file was not", e);
    }
  }

  /**
   * Removes the directory, and its parent too if that was made for it and got no files. What is
   * left does no harm, so it fails no write.
   */
  @Override
  public void close() {
    try {
      area.delete();
      if (created != null
          && fileSystem.exists(created)
          && fileSystem.listStatus(created).length == 0) {
        fileSystem.delete(created, false);
      }
    } catch (IOException e) {
      Logger.getLogger(Staging.class.getName()).log(Level.WARNING, "Cannot remove " + directory, e);
    }
  }
}
