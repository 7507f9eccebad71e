package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.streaming.OutputMode;
import scala.Option;

/** Gives a stream the source or the sink that a Pixels table needs. */
public final class ResolveStreams extends Rule<LogicalPlan> {

  private final SparkSession session;

  public ResolveStreams(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(Scalas.rule(this::resolve));
  }

  private LogicalPlan resolve(LogicalPlan node) {
    if (node instanceof WriteToStream write) {
      // Only now, because a relation offers _metadata only while its source is a file format.
      LogicalPlan query = write.inputQuery().transformUp(Scalas.rule(ResolveStreams::watched));
      Table sink =
          write.sink() instanceof SinkTarget target ? sink(write, target.table()) : write.sink();
      return query.fastEquals(write.inputQuery()) && sink.equals(write.sink())
          ? write
          : CaseClasses.copy(write, Map.of("inputQuery", query, "sink", sink));
    }
    return sourceOf(node)
        .filter(source -> !isPixels(source) && source.catalogTable().exists(PixelsTables::isPixels))
        .map(source -> withSource(node, source(source, source.catalogTable().get())))
        .orElse(node);
  }

  private static LogicalPlan watched(LogicalPlan node) {
    return sourceOf(node)
        .filter(source -> isPixels(source) && !WatchedSource.provides(source))
        .map(source -> withSource(node, WatchedSource.around(source)))
        .orElse(node);
  }

  private static boolean isPixels(DataSource source) {
    return PixelsTables.isPixelsProvider(Option.apply(source.className()));
  }

  /** By name, since the class has moved from one package to another. */
  private static Optional<DataSource> sourceOf(LogicalPlan node) {
    return node.nodeName().equals("StreamingRelation")
            && node.productElement(0) instanceof DataSource source
        ? Optional.of(source)
        : Optional.empty();
  }

  private static LogicalPlan withSource(LogicalPlan relation, DataSource source) {
    return CaseClasses.copy(relation, Map.of("dataSource", source));
  }

  private MicroBatchTableSink sink(WriteToStream write, CatalogTable table) {
    PixelsTables.checkWritable(table);
    if (!write.outputMode().equals(OutputMode.Append())) {
      throw new UnsupportedOperationException(
          "A stream can only append to "
              + table.qualifiedName()
              + ", but its output mode is "
              + write.outputMode());
    }
    MicroBatchTableSink.checkColumns(session, table, write.inputQuery().schema());
    return new MicroBatchTableSink(table.identifier(), write.resolvedCheckpointLocation());
  }

  /** Spark's file source, on the table's directory. */
  private DataSource source(DataSource hive, CatalogTable table) {
    PixelsTables.checkReadable(table);
    Map<String, String> options = PixelsTables.options(session, table);
    options.putAll(Scalas.toMap(hive.options()));
    if (table.partitionColumnNames().isEmpty()) {
      options.put(WatchedSource.RECURSIVE, "true");
    }
    TableWatch.check(session, table);
    return CaseClasses.copy(
        hive,
        Map.of(
            "className",
            SourceOptions.FORMAT_NAME,
            "partitionColumns",
            table.partitionColumnNames(),
            "options",
            Scalas.toScala(options)));
  }
}
