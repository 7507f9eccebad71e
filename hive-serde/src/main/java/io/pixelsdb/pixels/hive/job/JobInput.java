package io.pixelsdb.pixels.hive.job;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.table.NamedFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.util.ReflectionUtils;

/** Finds a job's input files and plans their splits. */
public final class JobInput {
  private static final long DEFAULT_SPLIT_BYTES = 256 << 20;

  private JobInput() {}

  /**
   * Lists the files of a job's input paths, which may be globs, and each of which must match
   * something. The job's path filter applies to the matches and to their files.
   */
  public static List<FileStatus> listGlobs(
      Path[] patterns, Configuration conf, Credentials credentials) throws IOException {
    TokenCache.obtainTokensForNamenodes(credentials, patterns, conf);
    Class<? extends PathFilter> filterClass =
        conf.getClass(FileInputFormat.PATHFILTER_CLASS, null, PathFilter.class);
    PathFilter filter =
        filterClass == null ? path -> true : ReflectionUtils.newInstance(filterClass, conf);
    List<FileStatus> named = new ArrayList<>();
    for (Path pattern : patterns) {
      FileStatus[] matches = pattern.getFileSystem(conf).globStatus(pattern, filter);
      if (matches == null || matches.length == 0) {
        throw new FileNotFoundException("Input path " + pattern + " does not exist");
      }
      for (FileStatus match : matches) {
        if (!TableFiles.isHidden(match) || match.getPath().getName().equals(pattern.getName())) {
          named.add(match);
        }
      }
    }
    NamedFiles.checkListed(named.stream().filter(FileStatus::isFile).collect(toList()), conf);
    return TableFiles.listAll(named.stream().map(FileStatus::getPath).collect(toList()), conf)
        .stream()
        .flatMap(List::stream)
        .filter(file -> filter.accept(file.getPath()))
        .collect(toList());
  }

  public static List<Split<HadoopDataFile>> plan(
      List<FileStatus> files, Scan scan, int parallelism, Configuration conf) throws IOException {
    FileSystems fileSystems = new FileSystems(conf);
    List<HadoopDataFile> dataFiles = new ArrayList<>();
    for (FileStatus file : files) {
      dataFiles.add(new HadoopDataFile(file, fileSystems));
    }
    return new SplitPlanner(
            conf.getLong(FileInputFormat.SPLIT_MAXSIZE, DEFAULT_SPLIT_BYTES), parallelism)
        .plan(dataFiles, scan);
  }
}
