package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.format.internal.table.CompactedFiles;
import io.pixelsdb.pixels.format.internal.table.NamedFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.FileStatusCache;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import scala.Option;

/** Corrects Spark's listing of paths where a compaction may have left old files beside new ones. */
final class CompactedListing extends FileStatusCache {
  private final Map<Path, List<FileStatus>> filesByRoot;

  private CompactedListing(Map<Path, List<FileStatus>> filesByRoot) {
    this.filesByRoot = filesByRoot;
  }

  static InMemoryFileIndex mend(
      SparkSession session, InMemoryFileIndex listing, Map<String, String> options)
      throws IOException {
    Configuration conf = new SourceOptions(session, options).newHadoopConf();
    List<FileStatus> named =
        Scalas.<Path>toList(listing.rootPaths()).stream()
            .flatMap(root -> Scalas.toOptional(listing.leafFiles().get(root)).stream())
            .toList();
    NamedFiles.checkListed(named, conf);
    Map<Path, List<FileStatus>> relisted =
        CompactedFiles.relist(
            Scalas.<FileStatus[]>toList(listing.leafDirToChildrenFiles().values()).stream()
                .map(List::of)
                .toList(),
            conf);
    if (relisted.isEmpty()) {
      return listing;
    }
    Set<FileStatus> files = new LinkedHashSet<>(Scalas.toList(listing.leafFiles().values()));
    files.removeIf(file -> relisted.containsKey(TableFiles.partitionOf(file.getPath())));
    relisted.values().forEach(files::addAll);
    // A compaction may have ended since the first check, and its new files are not named.
    NamedFiles.checkAmong(named, files);
    return new InMemoryFileIndex(
        session,
        listing.rootPaths().toList(),
        Scalas.toScala(options),
        Option.empty(),
        new CompactedListing(byRoot(listing, files)),
        Option.apply(listing.partitionSpec()),
        Option.empty());
  }

  /** Puts each file under the nearest of the listing's roots, if any. */
  static Map<Path, List<FileStatus>> byRoot(
      InMemoryFileIndex listing, Collection<FileStatus> files) {
    Map<Path, List<FileStatus>> filesByRoot = new HashMap<>();
    Scalas.<Path>toList(listing.rootPaths())
        .forEach(root -> filesByRoot.put(root, new ArrayList<>()));
    for (FileStatus file : files) {
      Path root = file.getPath();
      while (root != null && !filesByRoot.containsKey(root)) {
        root = root.getParent();
      }
      Optional.ofNullable(filesByRoot.get(root)).ifPresent(below -> below.add(file));
    }
    return filesByRoot;
  }

  @Override
  public Option<FileStatus[]> getLeafFiles(Path root) {
    return Option.apply(filesByRoot.getOrDefault(root, List.of()).toArray(FileStatus[]::new));
  }

  @Override
  public void putLeafFiles(Path root, FileStatus[] files) {}

  @Override
  public void invalidateAll() {}
}
