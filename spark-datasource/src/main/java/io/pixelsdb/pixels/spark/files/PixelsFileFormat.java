package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.FileScanSpec;
import io.pixelsdb.pixels.spark.scan.PixelsReaderFactory;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;

/**
 * Spark's V1 file format. It does all writing, and reads where Spark has no V2 path: streams, and
 * queries of {@code _metadata}.
 */
public final class PixelsFileFormat implements FileFormat, DataSourceRegister, Serializable {

  /** Set by the extension: text for the names of new files, by which it can find them again. */
  public static final String FILE_TAG = "pixels.internal.file.tag";

  private static final long serialVersionUID = 1L;

  @Override
  public String shortName() {
    return SourceOptions.FORMAT_NAME;
  }

  @Override
  public boolean supportDataType(DataType type) {
    return SparkTypes.toPixels(type).isPresent();
  }

  @Override
  public boolean supportBatch(SparkSession session, StructType schema) {
    return true;
  }

  @Override
  public boolean isSplitable(
      SparkSession session, scala.collection.immutable.Map<String, String> options, Path path) {
    return true;
  }

  @Override
  public OutputWriterFactory prepareWrite(
      SparkSession session,
      Job job,
      scala.collection.immutable.Map<String, String> options,
      StructType dataSchema) {
    // Given one of S3A's committers, Spark's default protocol has all attempts at a task write the
    // same final file. Its protocol for those committers takes no notice of this key.
    job.getConfiguration()
        .setIfUnset(SQLConf.OUTPUT_COMMITTER_CLASS().key(), FileOutputCommitter.class.getName());
    return new PixelsWriterFactory(dataSchema, new SourceOptions(session, Scalas.toMap(options)));
  }

  // Seq is another class in Scala 2.12 than in 2.13, so of each pair one overrides and one is
  // spare.

  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(
      SparkSession session,
      scala.collection.immutable.Map<String, String> options,
      scala.collection.immutable.Seq<FileStatus> files) {
    return inferSchema(session, options, (scala.collection.Seq<FileStatus>) files);
  }

  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(
      SparkSession session,
      scala.collection.immutable.Map<String, String> options,
      scala.collection.Seq<FileStatus> files) {
    if (files.isEmpty() && ResolvePaths.infersLater(session)) {
      return Option.apply(new StructType());
    }
    return SchemaInference.infer(
        Scalas.toList(files), new SourceOptions(session, Scalas.toMap(options)));
  }

  @SuppressWarnings("MissingOverride")
  public Function1<PartitionedFile, scala.collection.Iterator<InternalRow>>
      buildReaderWithPartitionValues(
          SparkSession session,
          StructType dataSchema,
          StructType partitionSchema,
          StructType columns,
          scala.collection.immutable.Seq<org.apache.spark.sql.sources.Filter> filters,
          scala.collection.immutable.Map<String, String> options,
          Configuration conf) {
    return buildReaderWithPartitionValues(
        session,
        dataSchema,
        partitionSchema,
        columns,
        (scala.collection.Seq<org.apache.spark.sql.sources.Filter>) filters,
        options,
        conf);
  }

  @SuppressWarnings("MissingOverride")
  public Function1<PartitionedFile, scala.collection.Iterator<InternalRow>>
      buildReaderWithPartitionValues(
          SparkSession session,
          StructType dataSchema,
          StructType partitionSchema,
          StructType columns,
          scala.collection.Seq<org.apache.spark.sql.sources.Filter> filters,
          scala.collection.immutable.Map<String, String> options,
          Configuration conf) {
    SourceOptions source = new SourceOptions(session, Scalas.toMap(options));
    FileScanSpec spec =
        new FileScanSpec(
            source.scanOf(dataSchema).select(columns.fieldNames()), columns, partitionSchema);
    Broadcast<SerializableConfiguration> sharedConf =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .broadcast(new SerializableConfiguration(conf));
    return new V1Reader(
        new PixelsReaderFactory(spec, sharedConf, source.fileSourceOptions()),
        Boolean.parseBoolean(source.get(FileFormat.OPTION_RETURNING_BATCH())));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PixelsFileFormat;
  }

  @Override
  public int hashCode() {
    return SourceOptions.FORMAT_NAME.hashCode();
  }

  @Override
  public String toString() {
    return "Pixels";
  }
}
