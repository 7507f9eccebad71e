package io.pixelsdb.pixels.hive.mapred;

import io.pixelsdb.pixels.format.internal.table.NamedFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.hive.job.JobInput;
import io.pixelsdb.pixels.hive.job.JobScan;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.job.SliceReader;
import io.pixelsdb.pixels.hive.plan.HiveScan;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Reads Pixels files in batches for a vectorized Hive scan, and as {@link PixelsRow}s otherwise.
 *
 * <p>It does not call itself self-describing, as ORC does: Hive would then give its rows to the
 * table's SerDe, which may be another format's. {@code PixelsSerDe} shows the table's columns for
 * every partition instead.
 */
public final class PixelsInputFormat extends FileInputFormat<NullWritable, PixelsRow>
    implements VectorizedInputFormatInterface,
        CombineHiveInputFormat.AvoidSplitCombination,
        JobConfigurable {

  /** Up to this size, planning by columns and statistics gains less than sharing a task does. */
  private static final long MAX_COMBINED_FILE_BYTES = 8 << 20;

  /** Hive sets this to read the files that a table had before it became transactional. */
  private static final String IGNORE_SUBDIRECTORIES =
      "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";

  /**
   * HiveServer2 keeps any other format by its name, and would give one session's instance from
   * {@code ADD JAR} to the next, whose SerDe has other classes.
   */
  @Override
  public void configure(JobConf job) {}

  /**
   * Each split is one range of one file, as Hive needs. Tez packs them by the bytes that they read.
   */
  @Override
  public InputSplit[] getSplits(JobConf job, int parallelism) throws IOException {
    Path[] paths = getInputPaths(job);
    Optional<JobScan> hiveScan = paths.length == 0 ? Optional.empty() : HiveScan.of(job, paths);
    List<FileStatus> files =
        hiveScan.isPresent()
            ? listPartitions(paths, job)
            : JobInput.listGlobs(paths, job, job.getCredentials());
    return JobInput.plan(files, hiveScan.orElse(JobScan.ALL).scan(), parallelism, job).stream()
        .flatMap(split -> split.slices().stream())
        .map(PixelsSplit::of)
        .toArray(InputSplit[]::new);
  }

  private static List<FileStatus> listPartitions(Path[] paths, JobConf job) throws IOException {
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), paths, job);
    boolean topLevelOnly =
        job.getBoolean(IGNORE_SUBDIRECTORIES, false) && !job.getBoolean(INPUT_DIR_RECURSIVE, false);
    List<FileStatus> files = new ArrayList<>();
    if (topLevelOnly) {
      for (Path path : paths) {
        Arrays.stream(path.getFileSystem(job).listStatus(path))
            .filter(file -> file.isFile() && !TableFiles.isHidden(file))
            .forEach(files::add);
      }
      NamedFiles.checkListed(files, job);
      return files;
    }
    List<List<FileStatus>> listings = TableFiles.listAll(Arrays.asList(paths), job);
    // For TABLESAMPLE and some joins, Hive names a bucket's file in place of its partition.
    List<FileStatus> named = new ArrayList<>();
    for (int i = 0; i < paths.length; i++) {
      List<FileStatus> listing = listings.get(i);
      files.addAll(listing);
      if (listing.size() == 1 && listing.get(0).getPath().getName().equals(paths[i].getName())) {
        named.addAll(listing);
      }
    }
    NamedFiles.checkListed(named, job);
    return files;
  }

  /**
   * On MapReduce only Hive can pack files into a task, so it is left the flat directories of small
   * ones.
   */
  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) throws IOException {
    try {
      List<FileStatus> entries = Arrays.asList(path.getFileSystem(conf).listStatus(path));
      return entries.stream()
              .filter(entry -> !TableFiles.isHidden(entry))
              .anyMatch(entry -> entry.isDirectory() || entry.getLen() > MAX_COMBINED_FILE_BYTES)
          || TableFiles.needsOwnListing(path, entries, conf);
    } catch (FileNotFoundException e) {
      return true;
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Hive knows when to expect batches.
  public RecordReader<NullWritable, PixelsRow> getRecordReader(
      InputSplit inputSplit, JobConf job, Reporter reporter) throws IOException {
    FileSplit split = (FileSplit) inputSplit;
    Optional<JobScan> hiveScan = HiveScan.of(job, split.getPath());
    SliceReader slice =
        SliceReader.open(
            PixelsSplit.open(split, job),
            hiveScan.orElse(JobScan.ALL),
            split.getStart(),
            split.getLength());
    if (hiveScan.isPresent() && HiveScan.isVectorized(job)) {
      RecordReader<NullWritable, ?> batches =
          Resources.closeOnFailure(slice, () -> new BatchRecordReader(slice, split, job, reporter));
      return (RecordReader<NullWritable, PixelsRow>) batches;
    }
    return new SliceRecordReader<PixelsRow>(slice, split, reporter) {
      @Override
      public PixelsRow createValue() {
        return new PixelsRow();
      }

      @Override
      public boolean next(NullWritable key, PixelsRow row) throws IOException {
        return slice.next(row);
      }
    };
  }

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[] {VectorizedSupport.Support.DECIMAL_64};
  }
}
