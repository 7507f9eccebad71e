package io.pixelsdb.pixels.spark.stream;

import io.pixelsdb.pixels.format.internal.table.StreamFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.internal.table.WriteManifest;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSourceV1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Adds each batch to a table by an ordinary INSERT. Spark's file sink would not do: it registers no
 * partitions, and hides the files of failed batches by a log that Hive does not read.
 */
final class MicroBatchTableSink implements Sink {
  private static final String QUERY_ID = "sql.streaming.queryId";

  private final TableIdentifier name;
  private final String checkpoint;

  MicroBatchTableSink(TableIdentifier name, String checkpoint) {
    this.name = name;
    this.checkpoint = checkpoint;
  }

  /** Refuses a stream that has values for which the table has no place. */
  static void checkColumns(SparkSession session, CatalogTable table, StructType stream) {
    for (String column : stream.fieldNames()) {
      if (find(session, table.schema(), column).isEmpty()) {
        throw new IllegalArgumentException(
            "Table "
                + table.qualifiedName()
                + " has no column '"
                + column
                + "', which the stream has");
      }
    }
  }

  @Override
  public void addBatch(long batchId, Dataset<Row> batch) {
    SparkSession session = batch.sparkSession();
    Configuration conf = session.sessionState().newHadoopConf();
    try {
      BatchLog log = new BatchLog(checkpoint, conf);
      if (log.isDone(batchId)) {
        return;
      }
      CatalogTable table = Sessions.table(session, name);
      checkColumns(session, table, batch.schema());
      String tag = StreamFiles.tag(session.sparkContext().getLocalProperty(QUERY_ID), batchId);
      if (log.wasBegun(batchId) && hasCommitted(session, table, tag, conf)) {
        session.catalog().refreshTable(name.quotedString());
        log.finish(batchId);
        return;
      }
      log.begin(batchId);
      // A query runs in a session of its own, so this marks no other write.
      session.conf().set(PixelsFileFormat.FILE_TAG, tag);
      applyWriterOptions(batch);
      inTableOrder(session, table, asStatic(batch)).write().insertInto(name.quotedString());
      log.finish(batchId);
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  /** An insert has no options, so they become settings of the query's session. */
  private static void applyWriterOptions(Dataset<Row> batch) {
    if (batch.queryExecution().logical() instanceof WriteToMicroBatchDataSourceV1 write) {
      RuntimeConfig settings = batch.sparkSession().conf();
      Scalas.toMap(write.writeOptions())
          .forEach((option, value) -> {
            String key = option.toLowerCase(Locale.ROOT);
            if (key.startsWith("pixels.")) {
              settings.set(key, value);
            } else if (key.equals("maxrecordsperfile")) {
              settings.set("spark.sql.files.maxRecordsPerFile", value);
            }
          });
    }
  }

  /** A batch may run only by the plan that it comes with, which holds the query's state. */
  private static Dataset<Row> asStatic(Dataset<Row> batch) {
    QueryExecution execution = batch.queryExecution();
    return execution
        .sparkSession()
        .internalCreateDataFrame(execution.toRdd(), batch.schema(), /* isStreaming= */ false);
  }

  /** A column that the stream lacks is NULL, so that adding one does not stop a running query. */
  private static Dataset<Row> inTableOrder(
      SparkSession session, CatalogTable table, Dataset<Row> rows) {
    return rows.select(
        Arrays.stream(table.schema().fieldNames())
            .map(column ->
                find(session, rows.schema(), column)
                    .map(found -> functions.col(QuotingUtils.quoteIdentifier(found)))
                    .orElseGet(() -> functions.lit(null)))
            .toArray(Column[]::new));
  }

  private static Optional<String> find(SparkSession session, StructType schema, String column) {
    boolean exact = session.sessionState().conf().caseSensitiveAnalysis();
    return Arrays.stream(schema.fieldNames())
        .filter(field -> exact ? field.equals(column) : field.equalsIgnoreCase(column))
        .findFirst();
  }

  /**
   * Whether an interrupted attempt got through. If not, this takes out what it left, also in
   * partitions that it never registered.
   */
  private boolean hasCommitted(
      SparkSession session, CatalogTable table, String tag, Configuration conf) throws IOException {
    List<Path> directories = new ArrayList<>(List.of(new Path(table.location())));
    if (table.partitionColumnNames().nonEmpty()) {
      Scalas.<CatalogTablePartition>toList(
              Sessions.catalog(session).listPartitions(name, Option.empty()))
          .forEach(partition -> directories.add(new Path(partition.location())));
    }
    Predicate<String> isOfBatch = file -> file.contains(tag + ".");
    for (Path directory : directories) {
      WriteManifest.settleUnder(directory, isOfBatch, conf);
    }
    return TableFiles.listAll(directories, conf).stream()
        .flatMap(List::stream)
        .anyMatch(file -> isOfBatch.test(file.getPath().getName()));
  }

  @Override
  public String toString() {
    return "PixelsTableSink[" + name.unquotedString() + "]";
  }
}
