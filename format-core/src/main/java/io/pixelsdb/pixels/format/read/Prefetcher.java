package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.condition.Verdict;
import io.pixelsdb.pixels.format.internal.decode.Chunk;
import io.pixelsdb.pixels.format.internal.io.ForwardingFile;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.Read;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Fetches what a scan of a remote file will need, before it asks. It works by windows of several
 * row groups, so that in a compacted file one request brings a column's chunks for all of them.
 * While one window is read, the next is fetched. Whatever it lacks is read on demand.
 */
final class Prefetcher extends ForwardingFile {
  private static final long WINDOW_BYTES = 16 << 20;

  /** Kibibytes that all scans of this JVM may hold ahead. Without them a scan only waits more. */
  private static final Semaphore BUDGET =
      new Semaphore((int) (Math.min(Runtime.getRuntime().maxMemory() / 8, 1L << 30) >> 10));

  private final ScanPlan plan;
  private final List<RowGroup> rowGroups;
  private Window current = new Window(0, 0);
  private @Nullable CompletableFuture<Window> next;

  Prefetcher(InputFile file, ScanPlan plan, List<RowGroup> rowGroups) {
    super(file);
    this.plan = plan;
    this.rowGroups = rowGroups;
    start(0, /* expectsRows= */ true);
  }

  /**
   * Prepares for the row group at this place in the list.
   *
   * @param expectsRows whether rows are likely to pass, so that the selected columns are worth
   *     fetching
   */
  void moveTo(int place, boolean expectsRows) throws IOException {
    if (place >= current.end && next != null) {
      current.release();
      current = Parallel.await(next);
      start(current.end, expectsRows);
    }
  }

  RowGroupFooter footer(RowGroup group) throws IOException {
    RowGroupFooter parsed = current.footers.get(group);
    return parsed != null ? parsed : group.readFooter(file);
  }

  private void start(int first, boolean expectsRows) {
    next =
        first == rowGroups.size()
            ? null
            : Parallel.start(first, place -> fetch(place, expectsRows));
  }

  private Window fetch(int first, boolean expectsRows) throws IOException {
    double share = plan.share(file);
    int end = first;
    long bytes = 0;
    while (end < rowGroups.size() && bytes < WINDOW_BYTES) {
      RowGroup group = rowGroups.get(end++);
      // With room for row groups in which the scan's columns are larger than usual.
      bytes += group.footerBytes() + (long) (Math.min(1, 2 * share) * (double) group.dataBytes());
    }
    int kibibytes = (int) (bytes >> 10) + 1;
    if (!BUDGET.tryAcquire(kibibytes)) {
      return new Window(end, 0);
    }
    Window window = new Window(end, kibibytes);
    List<RowGroup> groups = rowGroups.subList(first, end);
    return Resources.closeOnFailure(
        window::release,
        () -> {
          List<Read> footers =
              groups.stream()
                  .map(group -> Read.of(group.footerOffset(), group.footerBytes()))
                  .collect(toList());
          file.readAll(footers);
          NavigableMap<Long, Long> ranges = new TreeMap<>();
          long room = (long) kibibytes << 10;
          for (int i = 0; i < groups.size(); i++) {
            RowGroupFooter footer = groups.get(i).parseFooter(footers.get(i).target);
            window.footers.put(groups.get(i), footer);
            addRanges(groups.get(i), footer, expectsRows, ranges);
            room -= footers.get(i).length;
          }
          List<Read> chunks = reads(ranges, room);
          file.readAll(chunks);
          chunks.forEach(read -> window.reads.put(read.position, read));
          return window;
        });
  }

  /** Adds the start and end of each range that the pixels need which statistics leave. */
  private void addRanges(
      RowGroup group, RowGroupFooter footer, boolean expectsRows, Map<Long, Long> ranges)
      throws IOException {
    boolean allPass = plan.allRowsPass(group);
    Map<Integer, ChunkMetadata> chunks = new HashMap<>();
    for (ColumnBinding binding : plan.bindings.values()) {
      boolean isWanted =
          (!allPass && plan.filterColumns.contains(binding.column))
              || (binding.isSelected && (allPass || expectsRows));
      if (isWanted && !binding.isMissing()) {
        ChunkMetadata chunk = footer.chunk(binding.fileColumn);
        if (!allPass
            && chunk.hasBloomFilter()
            && plan.condition.columnsWithPoints().contains(binding.column)) {
          // It will most likely rule the row group out.
          return;
        }
        chunks.put(binding.fileColumn, chunk);
      }
    }
    BitSet pixels = new BitSet();
    for (int i = 0; i < group.pixelCount(); i++) {
      int pixel = i;
      pixels.set(
          pixel,
          allPass
              || plan.verdict(column -> requireNonNull(chunks.get(column)).pixelStatistics(pixel))
                  != Verdict.NONE);
    }
    for (ChunkMetadata chunk :
        pixels.isEmpty() ? Collections.<ChunkMetadata>emptyList() : chunks.values()) {
      BitSet blocks = Chunk.blocksOf(chunk, pixels);
      for (int block = blocks.nextSetBit(0);
          block >= 0;
          block = blocks.nextSetBit(blocks.nextClearBit(block))) {
        ranges.put(
            chunk.fileOffset() + chunk.blocks().storedOffset(block),
            chunk.fileOffset() + chunk.blocks().storedOffset(blocks.nextClearBit(block)));
      }
    }
  }

  /** Ranges that touch become one, as they do for the reader. Those past the room are left out. */
  private static List<Read> reads(NavigableMap<Long, Long> ranges, long room) {
    List<Read> reads = new ArrayList<>();
    long left = Math.min(room, Integer.MAX_VALUE - 64);
    for (Map.Entry<Long, Long> range = ranges.pollFirstEntry();
        range != null;
        range = ranges.pollFirstEntry()) {
      long end = range.getValue();
      for (Long further = ranges.remove(end); further != null; further = ranges.remove(end)) {
        end = further;
      }
      if (end - range.getKey() <= left) {
        reads.add(Read.of(range.getKey(), (int) (end - range.getKey())));
        left -= end - range.getKey();
      }
    }
    return reads;
  }

  @Override
  public void read(long position, byte[] target, int offset, int length) throws IOException {
    readAll(Collections.singletonList(new Read(position, target, offset, length)));
  }

  @Override
  public void readAll(List<Read> reads) throws IOException {
    List<Read> missing = new ArrayList<>();
    for (Read read : reads) {
      Map.Entry<Long, Read> fetched = current.reads.floorEntry(read.position);
      if (fetched == null || !read.fillFrom(fetched.getValue())) {
        missing.add(read);
      }
    }
    file.readAll(missing);
  }

  /** A reader's gaps would not have been fetched. {@link #readAll} merges what is missing. */
  @Override
  public int mergeGapBytes() {
    return 0;
  }

  /** Frees what it holds, and leaves the file open. */
  @Override
  public void close() {
    current.release();
    if (next != null) {
      CompletableFuture<Void> unused = next.thenAccept(Window::release);
      next = null;
    }
  }

  /** The bytes fetched for some row groups. */
  private static final class Window {
    /** The place of the row group after its last. */
    final int end;

    final NavigableMap<Long, Read> reads = new TreeMap<>();
    final Map<RowGroup, RowGroupFooter> footers = new HashMap<>();
    private int kibibytes;

    Window(int end, int kibibytes) {
      this.end = end;
      this.kibibytes = kibibytes;
    }

    void release() {
      reads.clear();
      footers.clear();
      BUDGET.release(kibibytes);
      kibibytes = 0;
    }
  }
}
