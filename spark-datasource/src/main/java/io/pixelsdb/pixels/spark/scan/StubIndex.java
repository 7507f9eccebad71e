package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import scala.Option;
import scala.collection.mutable.LinkedHashMap;

/**
 * Spark's base classes want this class of index, but ask it only for partition columns and input
 * files.
 */
final class StubIndex extends PartitioningAwareFileIndex {
  private final ScanSource source;

  StubIndex(ScanSource source) {
    super(source.options().session(), Scalas.toScala(Map.of()), Option.empty(), NoopCache$.MODULE$);
    this.source = source;
  }

  @Override
  public PartitionSpec partitionSpec() {
    return new PartitionSpec(source.partitionSchema(), Scalas.toSeq(List.of()));
  }

  @Override
  public String[] inputFiles() {
    return source.files().inputFiles();
  }

  @Override
  public scala.collection.immutable.List<Path> rootPaths() {
    return Scalas.toSeq(List.of());
  }

  @Override
  public LinkedHashMap<Path, FileStatus> leafFiles() {
    return new LinkedHashMap<>();
  }

  @Override
  public scala.collection.immutable.Map<Path, FileStatus[]> leafDirToChildrenFiles() {
    return Scalas.toScala(Map.of());
  }

  @Override
  public void refresh() {}
}
