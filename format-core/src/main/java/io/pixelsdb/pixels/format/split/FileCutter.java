package io.pixelsdb.pixels.format.split;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.read.ScanPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * Cuts files into the smallest pieces that a split can hold. The largest files are opened and cut
 * at their row groups. The others are judged by those, so planning reads a bounded number of tails.
 */
final class FileCutter {
  private static final int MAX_OPENED_FILES = 32;

  /** A smaller file is left to its task: nothing in its tail would change the plan much. */
  private static final long MIN_OPENED_BYTES = 256 << 10;

  /** An unopened file is cut blindly, into pieces that are unlikely to miss every row group. */
  private static final long BLIND_PIECE_BYTES = 64 << 20;

  /** What a row costs the engine however well its values are packed, in bytes of scanning. */
  private static final double ROW_COST_BYTES = 2;

  private FileCutter() {}

  static <F extends DataFile> List<FileSlice<F>> cut(List<F> files, Scan scan, long maxSplitBytes)
      throws IOException {
    List<F> largest =
        files.stream()
            .filter(file -> file.length() >= Math.min(MIN_OPENED_BYTES, maxSplitBytes))
            .sorted(Comparator.<F>comparingLong(DataFile::length).reversed())
            .limit(MAX_OPENED_FILES)
            .collect(toList());
    List<Optional<Survey>> results = Parallel.map(largest, file -> Survey.of(file, scan));
    Map<F, Survey> surveys = new HashMap<>();
    for (int i = 0; i < largest.size(); i++) {
      F file = largest.get(i);
      results.get(i).ifPresent(survey -> surveys.put(file, survey));
    }
    double usualShare =
        surveys.values().stream().mapToDouble(survey -> survey.share).average().orElse(1);
    OptionalDouble usualRowsPerByte =
        surveys.values().stream().mapToDouble(survey -> survey.rowsPerByte).average();

    List<FileSlice<F>> pieces = new ArrayList<>();
    for (F file : files) {
      Survey survey = surveys.get(file);
      if (survey != null) {
        cutAtRowGroups(file, survey, pieces);
      } else {
        cutBlindly(
            file, usualShare, usualRowsPerByte, Math.min(BLIND_PIECE_BYTES, maxSplitBytes), pieces);
      }
    }
    return pieces;
  }

  /**
   * The pieces cover the file from its start, so a skipped row group does not break a slice in two.
   */
  private static <F extends DataFile> void cutAtRowGroups(
      F file, Survey survey, List<FileSlice<F>> pieces) throws IOException {
    long start = 0;
    for (int i = 0; i < survey.rowGroups.size(); i++) {
      GroupSize group = survey.rowGroups.get(i);
      long end =
          i + 1 < survey.rowGroups.size()
              ? (group.position + survey.rowGroups.get(i + 1).position) / 2 + 1
              : file.length();
      long bytes =
          (long) ((double) group.dataBytes * survey.share + group.rowCount * ROW_COST_BYTES);
      pieces.add(
          FileSlice.of(
              file,
              start,
              end,
              bytes,
              OptionalLong.of(group.rowCount),
              file.hostsAt(group.position)));
      start = end;
    }
  }

  private static <F extends DataFile> void cutBlindly(
      F file, double share, OptionalDouble rowsPerByte, long pieceBytes, List<FileSlice<F>> pieces)
      throws IOException {
    long count = Math.max(1, file.length() / Math.max(pieceBytes, MIN_OPENED_BYTES));
    long length = file.length() / count;
    for (long i = 0; length > 0 && i < count; i++) {
      long start = i * length;
      long end = i + 1 < count ? start + length : file.length();
      double bytes = (double) (end - start);
      OptionalLong rows =
          rowsPerByte.isPresent()
              ? OptionalLong.of((long) Math.ceil(bytes * rowsPerByte.getAsDouble()))
              : OptionalLong.empty();
      pieces.add(
          FileSlice.of(
              file, start, end, (long) (bytes * share), rows, file.hostsAt((start + end) / 2)));
    }
  }

  /** A {@link RowGroup} would keep its file's whole tail in memory. */
  private static final class GroupSize {
    final long position;
    final long dataBytes;
    final int rowCount;

    GroupSize(RowGroup group) {
      this.position = group.position();
      this.dataBytes = group.dataBytes();
      this.rowCount = group.rowCount();
    }
  }

  /** What a file's tail says about a scan. */
  private static final class Survey {
    final List<GroupSize> rowGroups;
    final double share;
    final double rowsPerByte;

    /** Whether it rules out nothing, so that the pieces cover the file whatever that now holds. */
    final boolean keepsAll;

    private Survey(PixelsReader reader, Scan scan, long length) throws IOException {
      ScanPlan plan = new ScanPlan(reader.metadata(), scan);
      this.rowGroups = plan.rowGroups().stream().map(GroupSize::new).collect(toList());
      this.share = reader.share(plan);
      this.rowsPerByte = (double) reader.rowCount() / (double) length;
      this.keepsAll =
          !rowGroups.isEmpty() && rowGroups.size() == reader.metadata().rowGroups().size();
    }

    /**
     * Empty for a file that cannot be read. Its task then fails, or skips it if the user wants
     * that.
     */
    static Optional<Survey> of(DataFile file, Scan scan) {
      try {
        return Optional.of(
            TailCache.SHARED.ask(
                file,
                reader -> new Survey(reader, scan, file.length()),
                survey -> survey.keepsAll));
      } catch (IOException e) {
        return Optional.empty();
      }
    }
  }
}
