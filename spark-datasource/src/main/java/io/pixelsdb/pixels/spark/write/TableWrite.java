package io.pixelsdb.pixels.spark.write;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.spark.catalog.HiveStatistics;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.PartitioningUtils;
import scala.Option;

/** Changes the rows of a table, and keeps the metastore in step. */
public final class TableWrite {
  /** For more partitions than this, one listing costs less than asking for each. */
  private static final int MAX_SINGLE_LOOKUPS = 16;

  private final SparkSession session;
  private final CatalogTable table;
  private final Configuration conf;

  public TableWrite(SparkSession session, CatalogTable table) {
    this.session = session;
    this.table = table;
    this.conf = session.sessionState().newHadoopConf();
  }

  /**
   * Runs an INSERT. As in Hive, overwriting replaces the partitions that get rows, and one that is
   * named in full.
   */
  public void insert(InsertIntoHadoopFsRelationCommand insert) throws IOException {
    Map<String, String> named = Scalas.toMap(insert.staticPartitions());
    if (!insert.ifPartitionNotExists() || partitionsUnder(named).isEmpty()) {
      write(Rows.of(insert), insert.mode());
    }
  }

  void write(Rows rows, SaveMode mode) throws IOException {
    try (Staging staging = new Staging(session, new Path(table.location()), conf)) {
      staging.write(rows);
      publish(staging, rows.staticPartitions(), mode);
    }
  }

  /** Removes the rows of the partitions that have these values, or all rows. */
  public void truncate(Map<String, String> values) throws IOException {
    List<CatalogTablePartition> partitions = isPartitioned() ? partitionsUnder(values) : List.of();
    if (partitions.isEmpty() && !values.isEmpty()) {
      throw new IllegalArgumentException(
          "Table " + table.qualifiedName() + " has no partition " + values);
    }
    Publication publication = new Publication(conf);
    (isPartitioned()
            ? partitions.stream().map(CatalogTablePartition::location)
            : Stream.of(table.location()))
        .map(Path::new)
        .forEach(publication::replace);
    run(publication, partitions, () -> {});
  }

  void publish(Staging staging, Map<String, String> named, SaveMode mode) throws IOException {
    Map<Map<String, String>, List<Path>> files = new LinkedHashMap<>();
    staging
        .files()
        .forEach(
            (directory, paths) ->
                files.put(
                    directory.isEmpty()
                        ? Map.of()
                        : specOf(Scalas.toMap(PartitioningUtils.parsePathFragment(directory))),
                    paths));
    if (files.isEmpty() && named.size() == table.partitionColumnNames().size()) {
      files.put(specOf(named), List.of());
    }

    Map<Map<String, String>, CatalogTablePartition> existing =
        isPartitioned() ? lookUp(files.keySet(), named) : Map.of();
    List<CatalogTablePartition> added = new ArrayList<>();
    List<CatalogTablePartition> converted = new ArrayList<>();
    Publication publication = new Publication(conf);
    files.forEach(
        (spec, paths) -> {
          CatalogTablePartition partition = existing.get(spec);
          if (partition == null && isPartitioned()) {
            partition = newPartition(spec);
            added.add(partition);
          } else if (partition != null && !PixelsTables.isPixels(partition.storage())) {
            converted.add(convert(partition, mode));
          }
          Path directory = new Path(partition == null ? table.location() : partition.location());
          publication.add(directory, paths);
          if (mode == SaveMode.Overwrite) {
            publication.replace(directory);
          }
        });
    run(
        publication,
        List.copyOf(existing.values()),
        () -> {
          if (!added.isEmpty()) {
            Sessions.catalog(session)
                .createPartitions(
                    table.identifier(), Scalas.toSeq(added), /* ignoreIfExists= */ true);
          }
          if (!converted.isEmpty()) {
            Sessions.catalog(session).alterPartitions(table.identifier(), Scalas.toSeq(converted));
          }
        });
  }

  private void run(Publication publication, List<CatalogTablePartition> changed, Runnable register)
      throws IOException {
    // First, so that no crash leaves Hive trusting them.
    HiveStatistics.forget(session, table, changed);
    publication.run(register);

    Sessions.catalog(session).refreshTable(table.identifier());
    session.catalog().refreshByPath(new Path(table.location()).toString());
  }

  private boolean isPartitioned() {
    return table.partitionColumnNames().nonEmpty();
  }

  /** Returns partition values under the table's own names, with Hive's name for none. */
  private Map<String, String> specOf(Map<String, String> values) {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(values);
    Map<String, String> spec = new LinkedHashMap<>();
    for (String column : Scalas.<String>toList(table.partitionColumnNames())) {
      if (anyCase.containsKey(column)) {
        String value = anyCase.get(column);
        spec.put(
            column,
            value == null || value.isEmpty()
                ? ExternalCatalogUtils.DEFAULT_PARTITION_NAME()
                : value);
      }
    }
    return spec;
  }

  private Map<Map<String, String>, CatalogTablePartition> lookUp(
      Set<Map<String, String>> specs, Map<String, String> named) {
    Map<Map<String, String>, CatalogTablePartition> found = new HashMap<>();
    for (Map<String, String> values : specs.size() <= MAX_SINGLE_LOOKUPS ? specs : Set.of(named)) {
      partitionsUnder(values)
          .forEach(partition -> found.put(specOf(Scalas.toMap(partition.spec())), partition));
    }
    found.keySet().retainAll(specs);
    return found;
  }

  private List<CatalogTablePartition> partitionsUnder(Map<String, String> values) {
    return Scalas.toList(
        Sessions.catalog(session)
            .listPartitions(
                table.identifier(),
                values.isEmpty() ? Option.empty() : Option.apply(Scalas.toScala(specOf(values)))));
  }

  /** It lies where Hive would put it. */
  private CatalogTablePartition newPartition(Map<String, String> spec) {
    String directory =
        spec.entrySet().stream()
            .map(
                entry ->
                    ExternalCatalogUtils.getPartitionPathString(
                        entry.getKey().toLowerCase(Locale.ROOT), entry.getValue()))
            .collect(joining("/"));
    CatalogStorageFormat storage =
        CaseClasses.copy(
            table.storage(),
            Map.of(
                "locationUri",
                Option.apply(new Path(new Path(table.location()) + "/" + directory).toUri())));
    return new CatalogTablePartition(
        Scalas.toScala(spec),
        storage,
        Scalas.toScala(Map.of()),
        System.currentTimeMillis(),
        -1,
        Option.empty());
  }

  private CatalogTablePartition convert(CatalogTablePartition partition, SaveMode mode) {
    if (mode != SaveMode.Overwrite) {
      throw new UnsupportedOperationException(
          "Cannot add Pixels files to partition "
              + Scalas.toMap(partition.spec())
              + " of "
              + table.qualifiedName()
              + ", which is stored in another format. INSERT OVERWRITE converts it");
    }
    return CaseClasses.copy(
        partition,
        Map.of(
            "storage",
            PixelsTables.asPixels(partition.storage()),
            "parameters",
            Scalas.toScala(Map.<String, String>of()),
            "stats",
            Option.empty()));
  }
}
