package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.ScanSource;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The files under some paths. Spark's superclass finds them, and their partitions. */
public final class PathTable extends FileTable {
  private final String name;
  private final SourceOptions options;
  private @Nullable PartitioningAwareFileIndex files;

  public PathTable(
      String name,
      SparkSession session,
      CaseInsensitiveStringMap options,
      List<String> paths,
      Option<StructType> schema) {
    super(session, options, Scalas.toSeq(paths), schema);
    this.name = name;
    this.options = new SourceOptions(session, options.asCaseSensitiveMap());
  }

  public ScanSource source() {
    return new ScanSource(name, fileIndex(), dataSchema(), options);
  }

  @Override
  public synchronized PartitioningAwareFileIndex fileIndex() {
    if (files == null) {
      // Any other index follows the log of a streaming sink.
      files =
          super.fileIndex() instanceof InMemoryFileIndex listing
              ? new PathFileIndex(options.session(), listing, options.asMap())
              : super.fileIndex();
    }
    return files;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String formatName() {
    return SourceOptions.FORMAT_NAME;
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    return PixelsFileFormat.class;
  }

  @Override
  public boolean supportsDataType(DataType type) {
    return SparkTypes.toPixels(type).isPresent();
  }

  // Seq is another class in Scala 2.12 than in 2.13, so one of these two overrides and one is
  // spare.

  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(scala.collection.immutable.Seq<FileStatus> files) {
    return SchemaInference.infer(Scalas.toList(files), options);
  }

  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(scala.collection.Seq<FileStatus> files) {
    return SchemaInference.infer(Scalas.toList(files), options);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap scanOptions) {
    return source().newScanBuilder();
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw new UnsupportedOperationException("Spark writes files through their V1 format");
  }
}
