package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.format.hadoop.TableFiles;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  /** How Hive begins the name of the directory for each branch of a UNION. */
  public static final String UNION_DIRECTORY = "HIVE_UNION_SUBDIR_";

  private final InMemoryFileIndex listing;

  public PathFileIndex(
      SparkSession session, InMemoryFileIndex listing, Map<String, String> options) {
    super(session, Scalas.toScala(options), Option.empty(), NoopCache$.MODULE$);
    this.listing = listing;
    checkEachRowOnce();
  }

  @Override
  public scala.collection.immutable.List<FileStatus> allFiles() {
    Set<FileStatus> files = new LinkedHashSet<>(Scalas.toList(listing.allFiles()));
    Set<Path> roots = roots();
    for (FileStatus file : leaves()) {
      Path directory = file.getPath().getParent();
      while (directory.getName().startsWith(UNION_DIRECTORY)) {
        directory = directory.getParent();
      }
      if (roots.contains(directory) && matchPathPattern(file)) {
        files.add(file);
      }
    }
    return Scalas.toSeq(List.copyOf(files));
  }

  private void checkEachRowOnce() {
    Set<Path> roots = roots();
    Map<Path, List<FileStatus>> filesByRoot = new HashMap<>();
    for (FileStatus file : leaves()) {
      Path root = file.getPath();
      while (root != null && !roots.contains(root)) {
        root = root.getParent();
      }
      if (root != null) {
        filesByRoot.computeIfAbsent(root, key -> new ArrayList<>()).add(file);
      }
    }
    try {
      for (Map.Entry<Path, List<FileStatus>> entry : filesByRoot.entrySet()) {
        TableFiles.checkEachRowOnce(entry.getKey(), entry.getValue());
      }
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  private Set<Path> roots() {
    return Set.copyOf(Scalas.<Path>toList(rootPaths()));
  }

  private List<FileStatus> leaves() {
    return Scalas.toList(leafFiles().values());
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
    listing.refresh();
    checkEachRowOnce();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PathFileIndex index && listing.equals(index.listing);
  }

  @Override
  public int hashCode() {
    return listing.hashCode();
  }
}
