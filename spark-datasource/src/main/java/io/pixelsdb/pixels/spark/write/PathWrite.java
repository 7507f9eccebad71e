package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.internal.SQLConf;

/** Saves a data frame under a path. */
public final class PathWrite {
  private PathWrite() {}

  /**
   * Whether to take a write over from Spark. The rest are our own staged writes, static partitions
   * of a view, and writes for which the user chose another commit protocol.
   */
  public static boolean handles(SparkSession session, InsertIntoHadoopFsRelationCommand insert) {
    return !Staging.isStaging(insert.outputPath())
        && insert.catalogTable().isEmpty()
        && insert.staticPartitions().isEmpty()
        && session
            .sessionState()
            .conf()
            .fileCommitProtocolClass()
            .equals(SQLConf.FILE_COMMIT_PROTOCOL_CLASS().defaultValueString());
  }

  public static void run(SparkSession session, InsertIntoHadoopFsRelationCommand insert)
      throws IOException {
    Configuration conf = session.sessionState().newHadoopConfWithOptions(insert.options());
    FileSystem fileSystem = insert.outputPath().getFileSystem(conf);
    Path root = fileSystem.makeQualified(insert.outputPath());
    if (insert.mode() == SaveMode.ErrorIfExists && fileSystem.exists(root)) {
      throw Scalas.raise(
          new AnalysisException(
              "PATH_ALREADY_EXISTS", Scalas.toScala(Map.of("outputPath", root.toString()))));
    } else if (insert.mode() == SaveMode.Ignore && fileSystem.exists(root)) {
      return;
    }

    try (Staging staging = new Staging(session, root, conf)) {
      staging.write(Rows.of(insert));
      Publication publication = new Publication(conf);
      publication.add(root, List.of());
      if (insert.mode() == SaveMode.Overwrite && !insert.dynamicPartitionOverwrite()) {
        publication.replace(root);
      }
      staging
          .files()
          .forEach(
              (partition, files) -> {
                Path directory = partition.isEmpty() ? root : new Path(root + "/" + partition);
                publication.add(directory, files);
                if (insert.dynamicPartitionOverwrite()) {
                  publication.replace(directory);
                }
              });
      publication.run(() -> {});
      staging.markSuccess(root);
    }
    Scalas.toOptional(insert.fileIndex()).ifPresent(FileIndex::refresh);
    session.catalog().refreshByPath(root.toString());
  }
}
