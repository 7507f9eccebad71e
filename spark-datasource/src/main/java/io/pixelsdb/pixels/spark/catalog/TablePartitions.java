package io.pixelsdb.pixels.spark.catalog;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.execution.datasources.PartitioningUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.util.PartitioningUtils$;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The partitions of a table in the metastore. It knows them by their text, in which 7 and 07, or
 * 1.5 and 1.50, differ. Here a partition goes by its key: its values as Hive would write them.
 */
public final class TablePartitions {
  /** Asking for one partition costs about as much as listing this many. */
  private static final int LISTED_PER_LOOKUP = 16;

  private final SparkSession session;
  private final CatalogTable table;

  public TablePartitions(SparkSession session, CatalogTable table) {
    this.session = session;
    this.table = table;
  }

  /** The key of some or all partition values, whose names may be in any case. */
  public Map<String, String> keyOf(Map<String, String> values) {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(values);
    Map<String, String> key = new LinkedHashMap<>();
    for (StructField column : table.partitionSchema().fields()) {
      if (anyCase.containsKey(column.name())) {
        key.put(
            column.name().toLowerCase(Locale.ROOT),
            asHiveWrites(anyCase.get(column.name()), column.dataType()));
      }
    }
    return key;
  }

  public Map<String, String> keyOf(CatalogTablePartition partition) {
    return keyOf(Scalas.toMap(partition.spec()));
  }

  /** The key of a directory such as "a=1/b=2". */
  public Map<String, String> keyOf(String directory) {
    return directory.isEmpty() ? Map.of() : keyOf(specOf(directory));
  }

  /** The partitions that have these values, which may leave out some columns. */
  public List<CatalogTablePartition> under(Map<String, String> values) {
    Set<Map.Entry<String, String>> wanted = keyOf(values).entrySet();
    if (wanted.size() < values.size()) {
      // Without that name, the rest would choose more partitions than were meant.
      throw new IllegalArgumentException(
          "Table "
              + table.qualifiedName()
              + " has the partition columns "
              + Scalas.toList(table.partitionColumnNames())
              + ", so it has no partition "
              + values);
    }
    return find(key -> key.entrySet().containsAll(wanted));
  }

  /** Spark's own check of a statement's names and values, which also pads those of CHAR columns. */
  public scala.collection.immutable.Map<String, String> normalize(
      scala.collection.immutable.Map<String, String> values) {
    return PartitioningUtils$.MODULE$.normalizePartitionSpec(
        values,
        table.partitionSchema(),
        table.qualifiedName(),
        session.sessionState().conf().resolver());
  }

  /** The partitions whose keys pass a test. */
  public List<CatalogTablePartition> find(Predicate<Map<String, String>> isWanted) {
    if (table.partitionColumnNames().isEmpty()) {
      return List.of();
    }
    SessionCatalog catalog = Sessions.catalog(session);
    List<String> names =
        Scalas.toList(catalog.listPartitionNames(table.identifier(), Option.empty()));
    List<String> wanted = names.stream().filter(name -> isWanted.test(keyOf(name))).toList();
    if (wanted.size() > 1 + names.size() / LISTED_PER_LOOKUP) {
      return Scalas.<CatalogTablePartition>toList(
              catalog.listPartitions(table.identifier(), Option.empty()))
          .stream()
          .filter(partition -> isWanted.test(keyOf(partition)))
          .toList();
    }
    return wanted.stream()
        .map(name -> catalog.getPartition(table.identifier(), Scalas.toScala(specOf(name))))
        .toList();
  }

  /** Describes a new partition, which lies where Hive would put it. */
  public CatalogTablePartition describe(Map<String, String> key) {
    String directory =
        key.entrySet().stream()
            .map(entry ->
                ExternalCatalogUtils.getPartitionPathString(entry.getKey(), entry.getValue()))
            .collect(joining("/"));
    return describe(key, new Path(new Path(table.location()) + "/" + directory));
  }

  /** Describes a new partition. The names of its values are in lower case. */
  public CatalogTablePartition describe(Map<String, String> values, Path location) {
    CatalogStorageFormat storage =
        CaseClasses.copy(table.storage(), Map.of("locationUri", Option.apply(location.toUri())));
    return new CatalogTablePartition(
        Scalas.toScala(values),
        storage,
        Scalas.toScala(Map.of()),
        System.currentTimeMillis(),
        -1,
        Option.empty());
  }

  /** Registers partitions from {@link #describe}, unless another job just did. */
  public void add(List<CatalogTablePartition> partitions) {
    Metastores.addPartitions(session, table, partitions);
  }

  private static Map<String, String> specOf(String directory) {
    return Scalas.toMap(PartitioningUtils.parsePathFragment(directory));
  }

  private static String asHiveWrites(@Nullable String value, DataType type) {
    if (value == null || value.isEmpty()) {
      return ExternalCatalogUtils.DEFAULT_PARTITION_NAME();
    }
    boolean isNumber = type instanceof IntegralType || type instanceof DecimalType;
    return isNumber && value.matches("[+-]?\\d+(\\.\\d*)?(E[+-]?\\d\\d?)?")
        ? new BigDecimal(value).stripTrailingZeros().toPlainString()
        : value;
  }
}
