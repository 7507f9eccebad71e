package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Puts a V2 scan on the files of a V1 relation. It extends FileTable because {@code
 * Dataset.inputFiles} asks no other V2 table.
 */
public final class ScanTable extends FileTable {
  private final ScanSource source;
  private final StructType schema;
  private final StubIndex index;

  public ScanTable(ScanSource source, StructType schema) {
    super(
        source.options().session(),
        CaseInsensitiveStringMap.empty(),
        Scalas.toSeq(List.of()),
        Option.apply(schema));
    this.source = source;
    this.index = new StubIndex(source);
    this.schema = schema;
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new PixelsScanBuilder(source, fileIndex());
  }

  @Override
  public PartitioningAwareFileIndex fileIndex() {
    return index;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScanTable table
        && source.equals(table.source)
        && schema.equals(table.schema);
  }

  @Override
  public int hashCode() {
    return Objects.hash(source, schema);
  }

  // The rest serves analysis, which is over when this table is made.

  @Override
  public String formatName() {
    return SourceOptions.FORMAT_NAME;
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    throw new UnsupportedOperationException(name() + " is only scanned");
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw new UnsupportedOperationException(name() + " is only scanned");
  }

  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(scala.collection.immutable.Seq<FileStatus> files) {
    return Option.apply(source.dataSchema());
  }

  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(scala.collection.Seq<FileStatus> files) {
    return Option.apply(source.dataSchema());
  }
}
