package io.pixelsdb.pixels.format.split;

import io.pixelsdb.pixels.format.read.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Plans splits by the bytes that a scan will read, so that a narrow scan gets few, large splits.
 * Files are cut into pieces, each piece goes to a host that stores it, and each host's pieces are
 * divided evenly.
 */
public final class SplitPlanner {
  /** What opening a file costs, in bytes of scanning. */
  private static final long OPEN_COST_BYTES = 256 << 10;

  /** A task for less work than this costs more than it saves. */
  private static final long MIN_SPLIT_BYTES = 2 << 20;

  private final long maxSplitBytes;
  private final int parallelism;

  /**
   * Makes a planner.
   *
   * @param maxSplitBytes about the most that one task should read
   * @param parallelism how many tasks can run at once
   */
  public SplitPlanner(long maxSplitBytes, int parallelism) {
    this.maxSplitBytes = Math.max(1, maxSplitBytes);
    this.parallelism = Math.max(1, parallelism);
  }

  /**
   * Returns splits that yield each row of the scan once. They leave out what statistics rule out.
   */
  public <F extends DataFile> List<Split<F>> plan(List<F> files, Scan scan) throws IOException {
    List<FileSlice<F>> pieces = FileCutter.cut(files, scan, maxSplitBytes);
    long total = cost(pieces);
    // Whole waves of tasks, so that no core idles through the last one.
    long waves = (total - 1) / parallelism / maxSplitBytes + 1;
    long target = Math.max(Math.min(MIN_SPLIT_BYTES, maxSplitBytes), total / (waves * parallelism));

    List<Split<F>> splits = new ArrayList<>();
    List<FileSlice<F>> scraps = new ArrayList<>();
    for (List<FileSlice<F>> local : byHost(pieces, target)) {
      // Reading this little from afar is cheaper than a task of its own.
      if (cost(local) < Math.min(MIN_SPLIT_BYTES, target) / 2) {
        scraps.addAll(local);
      } else {
        divide(local, target, splits);
      }
    }
    divide(scraps, target, splits);
    return splits;
  }

  /** Gives each piece to a host that stores it: one with a split to fill, else the least busy. */
  private static <F extends DataFile> Collection<List<FileSlice<F>>> byHost(
      List<FileSlice<F>> pieces, long target) {
    Map<String, List<FileSlice<F>>> assigned = new LinkedHashMap<>();
    Map<String, Long> loads = new HashMap<>();
    Comparator<String> preference =
        Comparator.<String>comparingLong(host -> -(loads.getOrDefault(host, 0L) % target))
            .thenComparingLong(host -> loads.getOrDefault(host, 0L));
    for (FileSlice<F> piece : pieces) {
      String host = piece.hosts().stream().min(preference).orElse("");
      assigned.computeIfAbsent(host, key -> new ArrayList<>()).add(piece);
      long before = loads.getOrDefault(host, 0L);
      // A split that is full has no claim on the next piece.
      loads.put(host, Math.min(before + cost(piece), (before / target + 1) * target));
    }
    return assigned.values();
  }

  /** Cuts the pieces, in order, into parts of equal cost. A piece goes where its middle falls. */
  private static <F extends DataFile> void divide(
      List<FileSlice<F>> pieces, long target, List<Split<F>> splits) {
    double total = (double) cost(pieces);
    double parts = Math.max(1, Math.rint(total / (double) target));
    Map<Long, List<FileSlice<F>>> byPart = new LinkedHashMap<>();
    double before = 0;
    for (FileSlice<F> piece : pieces) {
      double cost = (double) cost(piece);
      byPart
          .computeIfAbsent((long) ((before + cost / 2) / total * parts), part -> new ArrayList<>())
          .add(piece);
      before += cost;
    }
    byPart.values().forEach(part -> splits.add(Split.of(part)));
  }

  private static <F extends DataFile> long cost(List<FileSlice<F>> pieces) {
    return pieces.stream().mapToLong(SplitPlanner::cost).sum();
  }

  private static long cost(FileSlice<?> piece) {
    return piece.scanBytes() + (piece.start() == 0 ? OPEN_COST_BYTES : 1);
  }
}
