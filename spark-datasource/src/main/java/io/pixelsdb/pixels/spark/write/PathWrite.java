package io.pixelsdb.pixels.spark.write;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.command.CommandUtils;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.internal.SQLConf;

/** Saves a data frame under a path, which may be that of a data source table. */
public final class PathWrite {
  /** Spark 4.1 and later choose the second by themselves if its jar is there. */
  private static final Set<String> SPARKS_PROTOCOLS =
      Set.of(
          SQLConf.FILE_COMMIT_PROTOCOL_CLASS().defaultValueString(),
          "org.apache.spark.internal.io.cloud.PathOutputCommitProtocol");

  private PathWrite() {}

  /**
   * Whether to take a write over from Spark. The rest are our own staged writes, bucketed ones, and
   * those for which the user chose a commit protocol that is not Spark's.
   */
  public static boolean handles(SparkSession session, InsertIntoHadoopFsRelationCommand insert) {
    return !Staging.isStaging(insert.outputPath())
        && insert.bucketSpec().isEmpty()
        && SPARKS_PROTOCOLS.contains(session.sessionState().conf().fileCommitProtocolClass());
  }

  public static void run(SparkSession session, InsertIntoHadoopFsRelationCommand insert)
      throws IOException {
    Configuration conf = session.sessionState().newHadoopConfWithOptions(insert.options());
    FileSystem fileSystem = insert.outputPath().getFileSystem(conf);
    Path root = fileSystem.makeQualified(insert.outputPath());
    TrackedPartitions partitions = new TrackedPartitions(session, insert, root);
    if (givesWay(insert.mode(), root, conf)
        || (insert.ifPartitionNotExists() && !partitions.names().isEmpty())) {
      return;
    }
    try (Staging staging = new Staging(session, root, conf)) {
      staging.write(Rows.of(insert));
      // Another job may have got there meanwhile.
      if (givesWay(insert.mode(), root, conf)) {
        return;
      }
      publish(staging, insert, partitions);
      staging.markSuccess(root);
    }
    Scalas.toOptional(insert.fileIndex()).ifPresent(FileIndex::refresh);
    session.catalog().refreshByPath(root.toString());
    if (insert.catalogTable().isDefined()) {
      // This gives the session as the class that Spark 4 wants and Spark 3 lacks.
      CommandUtils.updateTableStats(
          session.emptyDataFrame().queryExecution().sparkSession(), insert.catalogTable().get());
    }
  }

  private static void publish(
      Staging staging, InsertIntoHadoopFsRelationCommand insert, TrackedPartitions partitions)
      throws IOException {
    Map<String, String> named = Scalas.toMap(insert.staticPartitions());
    String namedDirectory =
        Scalas.<Attribute>toList(insert.partitionColumns()).stream()
            .map(Attribute::name)
            .filter(named::containsKey)
            .map(column -> ExternalCatalogUtils.getPartitionPathString(column, named.get(column)))
            .collect(joining("/"));
    Map<String, List<Path>> files = staging.files();
    if (files.isEmpty() && named.size() == insert.partitionColumns().size()) {
      files.put(namedDirectory, List.of());
    }
    Publication publication = staging.newPublication();
    publication.add(partitions.location(""), List.of());
    files.forEach((name, paths) -> publication.add(partitions.location(name), paths));
    boolean replacesAll =
        insert.mode() == SaveMode.Overwrite && !insert.dynamicPartitionOverwrite();
    if (replacesAll) {
      publication.replace(partitions.location(namedDirectory));
      partitions.names().forEach(name -> publication.replace(partitions.location(name)));
    } else if (insert.dynamicPartitionOverwrite()) {
      files.keySet().forEach(name -> publication.replace(partitions.location(name)));
    }
    publication.run(partitions.registration(files.keySet()));
    if (replacesAll) {
      partitions.dropAllBut(files.keySet());
    }
  }

  /** Whether the mode leaves what is there alone. What a killed job left does not count. */
  private static boolean givesWay(SaveMode mode, Path root, Configuration conf) throws IOException {
    if (mode == SaveMode.Append
        || mode == SaveMode.Overwrite
        || !root.getFileSystem(conf).exists(root)
        || Staging.isAllThatFills(root, conf)) {
      return false;
    } else if (mode == SaveMode.ErrorIfExists) {
      throw Scalas.raise(
          new AnalysisException(
              "PATH_ALREADY_EXISTS", Scalas.toScala(Map.of("outputPath", root.toString()))));
    }
    return true;
  }
}
