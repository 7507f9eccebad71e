package io.pixelsdb.pixels.spark.catalog;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.PartitionsAlreadyExistException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.util.PartitioningUtils$;
import scala.Option;
import scala.Tuple2;

/** ADD PARTITION and MSCK, for the tables on which Spark's own would fail or do harm. */
public final class PartitionCommands {
  private final SparkSession session;
  private final CatalogTable table;
  private final TablePartitions partitions;
  private final Configuration conf;

  public PartitionCommands(SparkSession session, CatalogTable table) {
    this.session = session;
    this.table = table;
    this.partitions = new TablePartitions(session, table);
    this.conf = session.sessionState().newHadoopConf();
  }

  /** Takes the values of each partition, and its location if it has one. */
  public void add(
      List<Tuple2<scala.collection.immutable.Map<String, String>, Option<String>>> given,
      boolean ifNotExists)
      throws IOException {
    List<CatalogTablePartition> added = new ArrayList<>();
    for (Tuple2<scala.collection.immutable.Map<String, String>, Option<String>> partition : given) {
      Map<String, String> key = partitions.keyOf(checked(partition._1()));
      if (partitions.under(key).isEmpty()) {
        added.add(
            partition._2().isEmpty()
                ? partitions.describe(key)
                : partitions.describe(key, qualified(partition._2().get())));
      } else if (!ifNotExists) {
        throw Scalas.raise(
            new PartitionsAlreadyExistException(
                table.database(), table.identifier().table(), partition._1()));
      }
    }
    register(added);
  }

  /**
   * Registers the directories that have no partition, and forgets the partitions that have no
   * directory.
   */
  public void repair(boolean adds, boolean drops) throws IOException {
    List<CatalogTablePartition> known = partitions.find(key -> true);
    if (drops) {
      List<scala.collection.immutable.Map<String, String>> gone = new ArrayList<>();
      for (CatalogTablePartition partition : known) {
        Path location = new Path(partition.location());
        if (!location.getFileSystem(conf).exists(location)) {
          gone.add(partition.spec());
        }
      }
      Sessions.catalog(session)
          .dropPartitions(
              table.identifier(),
              Scalas.toSeq(gone),
              /* ignoreIfNotExists= */ true,
              /* purge= */ false,
              /* retainData= */ true);
      known = partitions.find(key -> true);
    }
    List<CatalogTablePartition> found = new ArrayList<>();
    Path root = new Path(table.location());
    if (adds && root.getFileSystem(conf).exists(root)) {
      discover(root, Map.of(), found);
    }
    Set<Map<String, String>> keys =
        known.stream().map(partitions::keyOf).collect(Collectors.toSet());
    register(
        found.stream().filter(partition -> !keys.contains(partitions.keyOf(partition))).toList());
  }

  private void discover(
      Path directory, Map<String, String> values, List<CatalogTablePartition> found)
      throws IOException {
    if (values.size() == table.partitionColumnNames().size()) {
      found.add(partitions.describe(values, directory));
      return;
    }
    String column = table.partitionColumnNames().apply(values.size()).toLowerCase(Locale.ROOT);
    for (FileStatus child : directory.getFileSystem(conf).listStatus(directory)) {
      String[] name = child.getPath().getName().split("=", 2);
      if (child.isDirectory()
          && name.length == 2
          && !name[1].isEmpty()
          && ExternalCatalogUtils.unescapePathName(name[0]).equalsIgnoreCase(column)) {
        Map<String, String> more = new LinkedHashMap<>(values);
        more.put(column, ExternalCatalogUtils.unescapePathName(name[1]));
        discover(child.getPath(), more, found);
      }
    }
  }

  /** Spark's own checks: a value of the right type for each column, and no other. */
  private Map<String, String> checked(scala.collection.immutable.Map<String, String> values) {
    scala.collection.immutable.Map<String, String> normalized = partitions.normalize(values);
    PartitioningUtils$.MODULE$.requireExactMatchedPartitionSpec(
        table.qualifiedName(), normalized, table.partitionColumnNames());
    return Scalas.toMap(normalized);
  }

  private Path qualified(String location) throws IOException {
    Path path = new Path(location);
    return path.getFileSystem(conf).makeQualified(path);
  }

  private void register(List<CatalogTablePartition> added) {
    new HiveStatistics(Map.of()).store(session, table, List.of());
    if (!added.isEmpty()) {
      partitions.add(added);
    }
    session.catalog().refreshTable(table.identifier().quotedString());
  }
}
