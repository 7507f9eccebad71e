package io.pixelsdb.pixels.spark;

import io.pixelsdb.pixels.spark.files.PathTable;
import io.pixelsdb.pixels.spark.files.PixelsFileFormat;
import io.pixelsdb.pixels.spark.files.PlaceholderGuard;
import io.pixelsdb.pixels.spark.files.SaveAsTableCalls;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.v2.FileDataSourceV2;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The format {@code pixels}. Spark reads paths through it, and turns to the V1 format to write. */
public final class PixelsDataSource implements FileDataSourceV2 {
  private @Nullable Table table;

  public PixelsDataSource() {
    if (SaveAsTableCalls.notice()) {
      PlaceholderGuard.refuseToSaveTable();
    }
  }

  /** Spark asks this whenever it looks a format up, as each command that makes a table does. */
  @Override
  public String shortName() {
    PlaceholderGuard.refuseIfCreatingTable();
    return SourceOptions.FORMAT_NAME;
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    return PixelsFileFormat.class;
  }

  @Override
  public Table getTable(CaseInsensitiveStringMap options) {
    return table(options, Option.empty());
  }

  @Override
  public Table getTable(CaseInsensitiveStringMap options, StructType schema) {
    return table(options, Option.apply(schema));
  }

  private Table table(CaseInsensitiveStringMap options, Option<StructType> schema) {
    return new PathTable(
        getTableName(options, getPaths(options)),
        sparkSession(),
        getOptionsWithoutPaths(options),
        Scalas.toList(getPaths(options)),
        schema);
  }

  // Scala would generate the rest, for the trait's lazy value and its private variable.

  @Override
  public SparkSession sparkSession() {
    return SparkSession.active();
  }

  @Override
  public @Nullable Table org$apache$spark$sql$execution$datasources$v2$FileDataSourceV2$$t() {
    return table;
  }

  @Override
  public void org$apache$spark$sql$execution$datasources$v2$FileDataSourceV2$$t_$eq(Table value) {
    table = value;
  }
}
