package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.spark.catalog.TablePartitions;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.PartitioningUtils;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The partitions that a write may touch in a data source table, which is what Spark's in-memory
 * catalog has. Each goes by its usual directory, such as "a=1/b=2". A mere path has none.
 */
final class TrackedPartitions {
  private final SparkSession session;
  private final Path root;
  private final @Nullable CatalogTable table;
  private final Map<String, CatalogTablePartition> known = new HashMap<>();

  TrackedPartitions(SparkSession session, InsertIntoHadoopFsRelationCommand insert, Path root) {
    this.session = session;
    this.root = root;
    this.table =
        Scalas.toOptional(insert.catalogTable())
            .filter(found -> found.partitionColumnNames().nonEmpty())
            .filter(CatalogTable::tracksPartitionsInCatalog)
            .filter(found -> session.sessionState().conf().manageFilesourcePartitions())
            .orElse(null);
    if (table != null) {
      for (CatalogTablePartition partition :
          Scalas.<CatalogTablePartition>toList(
              Sessions.catalog(session)
                  .listPartitions(table.identifier(), Option.apply(insert.staticPartitions())))) {
        known.put(
            PartitioningUtils.getPathFragment(partition.spec(), table.partitionSchema()),
            partition);
      }
    }
  }

  Collection<String> names() {
    return known.keySet();
  }

  Path location(String name) {
    CatalogTablePartition partition = known.get(name);
    if (partition != null) {
      return new Path(partition.location());
    }
    return name.isEmpty() ? root : new Path(root + "/" + name);
  }

  /** What registers those of these that are new, or null if none is. */
  Publication.@Nullable Registration registration(Collection<String> written) {
    CatalogTable target = table;
    if (target == null || known.keySet().containsAll(written)) {
      return null;
    }
    List<CatalogTablePartition> added = new ArrayList<>();
    for (String name : written) {
      added.add(
          new TablePartitions(session, target)
              .describe(Scalas.toMap(PartitioningUtils.parsePathFragment(name)), location(name)));
    }
    return () ->
        Sessions.catalog(session)
            .createPartitions(target.identifier(), Scalas.toSeq(added), /* ignoreIfExists= */ true);
  }

  void dropAllBut(Collection<String> written) {
    known.keySet().removeAll(written);
    if (table != null && !known.isEmpty()) {
      Sessions.catalog(session)
          .dropPartitions(
              table.identifier(),
              Scalas.toSeq(known.values().stream().map(CatalogTablePartition::spec).toList()),
              /* ignoreIfNotExists= */ true,
              /* purge= */ false,
              /* retainData= */ true);
    }
  }
}
