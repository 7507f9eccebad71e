package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.mutable.LinkedHashMap;

/**
 * Spark's listing of some paths, mended for the directories of Hive's tables. It includes the files
 * of a UNION, which Spark passes over unless they lie in a partition, and refuses directories whose
 * files only a server can tell apart.
 */
public final class PathFileIndex extends PartitioningAwareFileIndex {
  private final SparkSession session;
  private final Map<String, String> options;
  private final InMemoryFileIndex original;
  private volatile InMemoryFileIndex listing;

  public PathFileIndex(
      SparkSession session, InMemoryFileIndex listing, Map<String, String> options) {
    super(session, Scalas.toScala(options), Option.empty(), NoopCache$.MODULE$);
    this.session = session;
    this.options = options;
    this.original = listing;
    this.listing = withEachRowOnce(session, listing, options);
  }

  @Override
  public scala.collection.immutable.List<FileStatus> allFiles() {
    List<FileStatus> unionFiles = new ArrayList<>();
    Set<Path> roots = roots();
    Scalas.toMap(leafDirToChildrenFiles())
        .forEach((directory, files) -> {
          if (!roots.contains(directory)
              && roots.contains(TableFiles.partitionOf(files[0].getPath()))) {
            Stream.of(files).filter(this::matchPathPattern).forEach(unionFiles::add);
          }
        });
    if (unionFiles.isEmpty()) {
      return listing.allFiles().toList();
    }
    Set<FileStatus> files = new LinkedHashSet<>(Scalas.toList(listing.allFiles()));
    files.addAll(unionFiles);
    return Scalas.toSeq(List.copyOf(files));
  }

  private static InMemoryFileIndex withEachRowOnce(
      SparkSession session, InMemoryFileIndex listing, Map<String, String> options) {
    // The check is of directories, so one file stands for its own.
    List<FileStatus> samples =
        Scalas.<FileStatus[]>toList(listing.leafDirToChildrenFiles().values()).stream()
            .map(files -> files[0])
            .toList();
    try {
      for (Map.Entry<Path, List<FileStatus>> entry :
          CompactedListing.byRoot(listing, samples).entrySet()) {
        TableFiles.checkEachRowOnce(entry.getKey(), entry.getValue());
      }
      return CompactedListing.mend(session, listing, options);
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  private Set<Path> roots() {
    return Set.copyOf(Scalas.<Path>toList(rootPaths()));
  }

  @Override
  public scala.collection.immutable.List<Path> rootPaths() {
    return listing.rootPaths().toList();
  }

  @Override
  public PartitionSpec partitionSpec() {
    return listing.partitionSpec();
  }

  @Override
  public LinkedHashMap<Path, FileStatus> leafFiles() {
    return listing.leafFiles();
  }

  @Override
  public scala.collection.immutable.Map<Path, FileStatus[]> leafDirToChildrenFiles() {
    return listing.leafDirToChildrenFiles();
  }

  @Override
  public void refresh() {
    original.refresh();
    listing = withEachRowOnce(session, original, options);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PathFileIndex index && original.equals(index.original);
  }

  @Override
  public int hashCode() {
    return original.hashCode();
  }
}
