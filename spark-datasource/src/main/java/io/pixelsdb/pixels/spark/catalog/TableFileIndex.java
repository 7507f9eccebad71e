package io.pixelsdb.pixels.spark.catalog;

import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The files of a table, listed anew for each scan. Spark's own index misses sub-directories and
 * other engines' inserts, and hands partitions of any format to the table's reader.
 */
public final class TableFileIndex implements FileIndex {
  private final SparkSession session;
  private final CatalogTable table;

  /** If not null, the only partitions to consider. */
  private final @Nullable List<CatalogTablePartition> partitions;

  public TableFileIndex(SparkSession session, CatalogTable table) {
    this(session, table, null);
  }

  private TableFileIndex(
      SparkSession session, CatalogTable table, @Nullable List<CatalogTablePartition> partitions) {
    this.session = session;
    this.table = table;
    this.partitions = partitions;
  }

  public CatalogTable table() {
    return table;
  }

  /** Returns an index of just these partitions, which asks the metastore no more. */
  public TableFileIndex of(List<CatalogTablePartition> chosen) {
    return new TableFileIndex(session, table, chosen);
  }

  /** The partitions, in any format, that pass the predicates. */
  public List<CatalogTablePartition> partitions(List<Expression> predicates) {
    SQLConf conf = session.sessionState().conf();
    List<Expression> normalized = predicates.stream().map(this::withDeclaredNames).toList();
    return Scalas.toList(
        partitions != null
            ? ExternalCatalogUtils.prunePartitionsByFilter(
                table,
                Scalas.toSeq(partitions),
                Scalas.toSeq(normalized),
                conf.sessionLocalTimeZone())
            : ExternalCatalogUtils.listPartitionsByFilter(
                conf, Sessions.catalog(session), table, Scalas.toSeq(normalized)));
  }

  /** A query may spell a column in any case, but the catalog knows it in only one. */
  private Expression withDeclaredNames(Expression predicate) {
    return predicate.transformUp(
        Scalas.rule(node ->
            node instanceof AttributeReference column
                ? Stream.of(partitionSchema().fieldNames())
                    .filter(column.name()::equalsIgnoreCase)
                    .findFirst()
                    .<Expression>map(column::withName)
                    .orElse(node)
                : node));
  }

  private List<PartitionDirectory> list(List<Expression> predicates) {
    List<InternalRow> values = List.of(InternalRow.empty());
    List<Path> locations = Scalas.toList(rootPaths());
    if (!partitionSchema().isEmpty()) {
      List<CatalogTablePartition> chosen = partitions(predicates);
      chosen.forEach(this::checkFormat);
      values =
          chosen.stream()
              .map(partition ->
                  partition.toRow(
                      partitionSchema(), session.sessionState().conf().sessionLocalTimeZone()))
              .toList();
      locations = chosen.stream().map(partition -> new Path(partition.location())).toList();
    }
    try {
      List<List<FileStatus>> files =
          TableFiles.listAll(locations, session.sessionState().newHadoopConf());
      List<PartitionDirectory> directories = new ArrayList<>();
      for (int i = 0; i < files.size(); i++) {
        directories.add(
            PartitionDirectory.apply(values.get(i), files.get(i).toArray(FileStatus[]::new)));
      }
      return directories;
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  private void checkFormat(CatalogTablePartition partition) {
    if (!PixelsTables.isPixels(partition.storage())) {
      throw new UnsupportedOperationException(
          "Partition "
              + Scalas.toMap(partition.spec())
              + " of "
              + table.qualifiedName()
              + " is not stored as Pixels, so its files have no _metadata here");
    }
  }

  private Stream<FileStatusWithMetadata> allFiles() {
    TableFileIndex own =
        partitionSchema().isEmpty()
            ? this
            : of(
                partitions(List.of()).stream()
                    .filter(partition -> PixelsTables.isPixels(partition.storage()))
                    .toList());
    return own.list(List.of()).stream()
        .flatMap(directory -> Scalas.<FileStatusWithMetadata>toList(directory.files()).stream());
  }

  // Seq is another class in Scala 2.12 than in 2.13, so one of these two overrides and one is
  // spare.

  @SuppressWarnings("MissingOverride")
  public scala.collection.immutable.Seq<PartitionDirectory> listFiles(
      scala.collection.immutable.Seq<Expression> partitionFilters,
      scala.collection.immutable.Seq<Expression> dataFilters) {
    return Scalas.toSeq(list(Scalas.toList(partitionFilters)));
  }

  @SuppressWarnings("MissingOverride")
  public scala.collection.Seq<PartitionDirectory> listFiles(
      scala.collection.Seq<Expression> partitionFilters,
      scala.collection.Seq<Expression> dataFilters) {
    return Scalas.toSeq(list(Scalas.toList(partitionFilters)));
  }

  @Override
  public scala.collection.immutable.List<Path> rootPaths() {
    return Scalas.toSeq(List.of(new Path(table.location())));
  }

  @Override
  public String[] inputFiles() {
    return allFiles().map(file -> file.getPath().toUri().toString()).toArray(String[]::new);
  }

  @Override
  public void refresh() {}

  /** Only plans without the V2 scan use this. It is not worth listing every partition. */
  @Override
  public long sizeInBytes() {
    return partitionSchema().isEmpty()
        ? allFiles().mapToLong(FileStatusWithMetadata::getLen).sum()
        : session.sessionState().conf().defaultSizeInBytes();
  }

  @Override
  public StructType partitionSchema() {
    return table.partitionSchema();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableFileIndex index
        && table.identifier().equals(index.table.identifier())
        && table.location().equals(index.table.location())
        && Objects.equals(partitions, index.partitions);
  }

  @Override
  public int hashCode() {
    return table.identifier().hashCode();
  }
}
