package io.pixelsdb.pixels.spark.write;

import static java.util.stream.Collectors.toSet;

import io.pixelsdb.pixels.format.internal.table.HiveMoves;
import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.spark.catalog.HiveStatistics;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.catalog.TablePartitions;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/** Changes the rows of a table, and keeps the metastore in step. */
public final class TableWrite {
  private final SparkSession session;
  private final CatalogTable table;
  private final TablePartitions partitions;
  private final Configuration conf;

  public TableWrite(SparkSession session, CatalogTable table) {
    this.session = session;
    this.table = table;
    this.partitions = new TablePartitions(session, table);
    this.conf = session.sessionState().newHadoopConf();
  }

  /**
   * Runs an INSERT. As in Hive, overwriting replaces the partitions that get rows, and one that is
   * named in full.
   */
  public void insert(InsertIntoHadoopFsRelationCommand insert) throws IOException {
    Map<String, String> named = Scalas.toMap(insert.staticPartitions());
    if (!insert.ifPartitionNotExists() || partitions.under(named).isEmpty()) {
      write(Rows.of(insert), insert.mode());
    }
  }

  void write(Rows rows, SaveMode mode) throws IOException {
    try (Staging staging = new Staging(session, new Path(table.location()), conf)) {
      staging.write(rows);
      publish(staging, rows.staticPartitions(), mode);
    }
    refresh();
  }

  /** Removes the rows of the partitions that have these values, or all rows. */
  public void truncate(Map<String, String> values) throws IOException {
    List<CatalogTablePartition> chosen = partitions.under(values);
    if (chosen.isEmpty() && !values.isEmpty()) {
      throw new IllegalArgumentException(
          "Table " + table.qualifiedName() + " has no partition " + values);
    }
    try (Staging staging = new Staging(session, new Path(table.location()), conf)) {
      Publication publication = staging.newPublication();
      (isPartitioned()
              ? chosen.stream().map(CatalogTablePartition::location)
              : Stream.of(table.location()))
          .forEach(location -> empty(publication, location));
      run(publication, chosen, List.of(), List.of());
    }
    refresh();
  }

  /** Publishes the staged files in place of all that the table's directory holds. */
  void replaceAll(Staging staging) throws IOException {
    Publication publication = staging.newPublication();
    empty(publication, table.location());
    publish(staging, publication, Map.of(), SaveMode.Overwrite);
  }

  void publish(Staging staging, Map<String, String> named, SaveMode mode) throws IOException {
    publish(staging, staging.newPublication(), named, mode);
  }

  private void publish(
      Staging staging, Publication publication, Map<String, String> named, SaveMode mode)
      throws IOException {
    Map<Map<String, String>, List<Path>> files = new LinkedHashMap<>();
    staging.files().forEach((directory, paths) -> files.put(partitions.keyOf(directory), paths));
    if (files.isEmpty() && named.size() == table.partitionColumnNames().size()) {
      files.put(partitions.keyOf(named), List.of());
    }
    List<CatalogTablePartition> existing = partitions.find(files::containsKey);
    Map<Map<String, String>, CatalogTablePartition> targets = new HashMap<>();
    existing.forEach(partition -> targets.put(partitions.keyOf(partition), partition));
    List<CatalogTablePartition> added = new ArrayList<>();
    List<CatalogTablePartition> converted = new ArrayList<>();
    files.forEach((key, paths) -> {
      CatalogTablePartition partition = targets.get(key);
      if (partition == null && isPartitioned()) {
        partition = partitions.describe(key);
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
    if (mode == SaveMode.Overwrite) {
      // Several partitions may spell the same values.
      existing.forEach(partition -> empty(publication, partition.location()));
    }
    run(publication, existing, added, converted);
  }

  private void run(
      Publication publication,
      List<CatalogTablePartition> changed,
      List<CatalogTablePartition> added,
      List<CatalogTablePartition> converted)
      throws IOException {
    Map<Path, HiveStatistics.Change> changes =
        RowChanges.of(publication.additions(), publication.replaced(), conf);
    if (isPartitioned()) {
      // Only its partitions count rows.
      changes.remove(new Path(table.location()));
    }
    HiveStatistics statistics = new HiveStatistics(changes);
    // First, so that no crash leaves Hive trusting the old ones.
    statistics.store(session, table, changed);
    try {
      // Before the files: our reader refuses those of another format, but a text reader takes ours.
      if (!converted.isEmpty()) {
        Sessions.catalog(session)
            .alterPartitions(
                table.identifier(),
                Scalas.toSeq(converted.stream().map(statistics::update).toList()));
      }
      publishBesideHive(publication, changed, added.stream().map(statistics::update).toList());
    } catch (IOException | RuntimeException failure) {
      // Unless the undoing has failed too, this restores the formats and forgets the new counts.
      if (publication.isUndone()) {
        Resources.closeAfter(
            failure, () -> new HiveStatistics(Map.of()).store(session, table, changed));
      }
      throw failure;
    }
    distrustHivesCounts(Stream.concat(changed.stream(), added.stream()).toList());
  }

  /** An insert of Hive's beside this write counts only its own rows, and calls that accurate. */
  private void distrustHivesCounts(List<CatalogTablePartition> written) {
    try {
      // Since version 3, Hive answers from the statistics of no other table.
      if (table.tableType().equals(CatalogTableType.MANAGED())) {
        HiveMoves.awaitEndsIn(
            Stream.concat(
                    Stream.of(table.location()),
                    written.stream().map(CatalogTablePartition::location))
                .map(Path::new)
                .toList(),
            conf);
      }
      Set<Map<String, String>> keys = written.stream().map(partitions::keyOf).collect(toSet());
      HiveStatistics.distrust(session, table, partitions.find(keys::contains));
    } catch (Exception e) {
      // The write has committed. If it failed now, its caller would run it again.
      Logger.getLogger(TableWrite.class.getName())
          .log(Level.WARNING, "Cannot check the statistics of " + table.qualifiedName(), e);
    }
  }

  /**
   * New partitions are registered last, so that none is seen long before its rows, unless Hive is
   * inserting too. See {@link HiveMoves}.
   */
  private void publishBesideHive(
      Publication publication,
      List<CatalogTablePartition> changed,
      List<CatalogTablePartition> added)
      throws IOException {
    long yesterday = Instant.now().minus(Duration.ofDays(1)).toEpochMilli();
    List<Path> newToHive =
        Stream.concat(
                added.stream(),
                changed.stream().filter(partition -> partition.createTime() > yesterday))
            .map(partition -> new Path(partition.location()))
            .toList();
    HiveMoves hiveMoves = new HiveMoves(new Path(table.location()), conf);
    Publication.Registration register =
        () -> {
          if (!added.isEmpty()) {
            partitions.add(added);
          }
          hiveMoves.await(newToHive);
        };
    boolean registersFirst = !newToHive.isEmpty() && hiveMoves.areExpected();
    if (registersFirst) {
      register.run();
    }
    publication.run(registersFirst || added.isEmpty() ? null : register);
  }

  /** Makes Spark's caches follow. */
  void refresh() {
    Sessions.catalog(session).refreshTable(table.identifier());
    session.catalog().refreshByPath(new Path(table.location()).toString());
  }

  /** The directory itself stays. */
  private static void empty(Publication publication, URI location) {
    publication.add(new Path(location), List.of());
    publication.replace(new Path(location));
  }

  private boolean isPartitioned() {
    return table.partitionColumnNames().nonEmpty();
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
        partition, Map.of("storage", PixelsTables.asPixels(partition.storage())));
  }
}
