package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.files.PathFileIndex;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;

/** Gives a stream the source or the sink that a Pixels table needs. */
public final class ResolveStreams extends Rule<LogicalPlan> {
  private static final String RECURSIVE = "recursiveFileLookup";

  private final SparkSession session;

  public ResolveStreams(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(Scalas.rule(this::resolve));
  }

  private LogicalPlan resolve(LogicalPlan node) {
    if (node instanceof WriteToStream write && write.sink() instanceof SinkTarget target) {
      return CaseClasses.copy(write, Map.of("sink", sink(write, target.table())));
    }
    // By name, since the class has moved from one package to another.
    if (node.nodeName().equals("StreamingRelation")
        && node.productElement(0) instanceof DataSource source) {
      if (PixelsTables.isPixelsProvider(Option.apply(source.className()))) {
        return missesUnionFolders(source) ? withSource(node, recursive(source)) : node;
      } else if (source.catalogTable().exists(PixelsTables::isPixels)) {
        return withSource(node, source(source, source.catalogTable().get()));
      }
    }
    return node;
  }

  private static LogicalPlan withSource(LogicalPlan relation, DataSource source) {
    return CaseClasses.copy(relation, Map.of("dataSource", source));
  }

  private boolean missesUnionFolders(DataSource source) {
    SourceOptions options = new SourceOptions(session, Scalas.toMap(source.options()));
    CaseInsensitiveStringMap given = new CaseInsensitiveStringMap(options.asMap());
    if (given.containsKey(RECURSIVE)
        || !given.containsKey("path")
        || source.sourceInfo().partitionColumns().nonEmpty()) {
      return false;
    }
    Path folders = new Path(given.get("path"), PathFileIndex.UNION_DIRECTORY + "*");
    try {
      FileStatus[] found = folders.getFileSystem(options.newHadoopConf()).globStatus(folders);
      return found != null && found.length > 0;
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  /** Only below a partition does Spark look into sub-directories of its own accord. */
  private static DataSource recursive(DataSource source) {
    Map<String, String> options = Scalas.toMap(source.options());
    options.put(RECURSIVE, "true");
    return CaseClasses.copy(source, Map.of("options", Scalas.toScala(options)));
  }

  private TableSink sink(WriteToStream write, CatalogTable table) {
    PixelsTables.checkWritable(table);
    if (!write.outputMode().equals(OutputMode.Append())) {
      throw new UnsupportedOperationException(
          "A stream can only append to "
              + table.qualifiedName()
              + ", but its output mode is "
              + write.outputMode());
    }
    TableSink.checkColumns(session, table, write.inputQuery().schema());
    return new TableSink(table.identifier(), write.resolvedCheckpointLocation());
  }

  /** Spark's file source, on the table's directory. */
  private DataSource source(DataSource hive, CatalogTable table) {
    PixelsTables.checkReadable(table);
    Map<String, String> options = PixelsTables.options(session, table);
    options.putAll(Scalas.toMap(hive.options()));
    DataSource source =
        CaseClasses.copy(
            hive,
            Map.of(
                "className",
                PixelsFileFormat.NAME,
                "partitionColumns",
                table.partitionColumnNames(),
                "options",
                Scalas.toScala(options)));
    if (table.partitionColumnNames().isEmpty()) {
      return recursive(source);
    }
    Scalas.<CatalogTablePartition>toList(
            Sessions.catalog(session).listPartitions(table.identifier(), Option.empty()))
        .forEach(partition -> checkStreamable(table, partition));
    return source;
  }

  /** The file source knows a partition's values only from the names of its directories. */
  private static boolean liesInPlace(CatalogTable table, CatalogTablePartition partition) {
    List<String> columns = Scalas.toList(table.partitionColumnNames());
    Path directory = new Path(partition.location());
    for (int i = columns.size() - 1; i >= 0; i--) {
      String[] name = ExternalCatalogUtils.unescapePathName(directory.getName()).split("=", 2);
      if (name.length != 2
          || !name[0].equalsIgnoreCase(columns.get(i))
          || !partition.spec().get(columns.get(i)).contains(name[1])) {
        return false;
      }
      directory = directory.getParent();
    }
    return directory.equals(new Path(new Path(table.location()).toString()));
  }

  private static void checkStreamable(CatalogTable table, CatalogTablePartition partition) {
    if (!liesInPlace(table, partition) || !PixelsTables.isPixels(partition.storage())) {
      throw new UnsupportedOperationException(
          "Cannot stream from "
              + table.qualifiedName()
              + ": its partition "
              + Scalas.toMap(partition.spec())
              + " is in another format, or has a location of its own. A stream reads only Pixels files under the table's directory");
    }
  }
}
