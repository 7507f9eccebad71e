package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of one scan of one file, in batches. An instance serves one thread. */
public final class BatchReader {
  private static final int DEFAULT_BATCH_ROWS = 4096;

  private final ScanPlan plan;
  private final ScanMetrics metrics;
  private final List<RowGroup> rowGroups;
  private final RowGroupReader reader;
  private final @Nullable Prefetcher prefetcher;
  private final Set<BatchReader> prefetching;
  private int nextRowGroup;
  private boolean lastGroupHadRows = true;
  private long rowsWanted;
  private int batchRows;
  private RowWindow window = new RowWindow(new BitSet());

  BatchReader(
      InputFile file,
      ScanPlan plan,
      List<RowGroup> candidates,
      long limit,
      Set<BatchReader> prefetching,
      ScanMetrics total)
      throws IOException {
    this.rowsWanted = limit;
    this.plan = plan;
    this.metrics = new ScanMetrics(total);
    this.rowGroups = metrics.prune(plan, candidates);
    // A scan with a limit seldom gets past its first pixel.
    boolean looksAhead =
        file.isRemote() && limit == Long.MAX_VALUE && !plan.fileColumns().isEmpty();
    this.prefetcher = looksAhead ? new Prefetcher(file, plan, rowGroups) : null;
    this.reader =
        prefetcher == null
            ? new RowGroupReader(file, group -> group.readFooter(file), plan, metrics)
            : new RowGroupReader(prefetcher, prefetcher::footer, plan, metrics);

    this.prefetching = prefetching;
    if (looksAhead) {
      prefetching.add(this);
    }
  }

  /** The columns of its batches. */
  public Schema schema() {
    return plan.outputSchema;
  }

  /** Makes a batch of a size that suits this scan. */
  public Batch newBatch() {
    long valuesPerRow =
        plan.bindings.values().stream()
            .mapToLong(binding ->
                binding.storedType.kind() == Type.Kind.VECTOR ? binding.storedType.length() : 1)
            .sum();
    long rows =
        Math.min(
            DEFAULT_BATCH_ROWS,
            Math.min(
                ScanMetrics.rowCount(rowGroups), BatchSize.MAX_VALUES / Math.max(1, valuesPerRow)));
    return Batch.allocate(schema(), (int) Math.max(1, rows));
  }

  /**
   * Fills a batch with at least one row, or returns false at the end. Text and binary values point
   * into the reader's memory, and last until the next call.
   */
  public boolean next(Batch batch) throws IOException {
    if (batch.columnCount() != schema().size()) {
      throw new IllegalArgumentException(
          "A batch of " + batch.columnCount() + " columns cannot hold (" + schema() + ")");
    }
    batch.setSize(0);
    while (!window.advance(Math.min(batch.capacity(), batchRows))) {
      if (nextRowGroup == rowGroups.size() || rowsWanted <= 0) {
        release();
        return false;
      } else if (prefetcher != null) {
        prefetcher.moveTo(nextRowGroup, lastGroupHadRows);
      }
      lastGroupHadRows = false;
      window = reader.open(rowGroups.get(nextRowGroup), rowsWanted);
      batchRows = reader.batchRows(rowGroups.get(nextRowGroup));
      nextRowGroup++;
    }
    reader.read(window, batch);
    rowsWanted -= batch.size();
    lastGroupHadRows = true;
    return true;
  }

  /** Frees what was fetched ahead. */
  void release() {
    if (prefetcher != null) {
      prefetcher.close();
      prefetching.remove(this);
    }
  }

  /** The part of the scan that is done, from 0 to 1. */
  public float progress() {
    return rowGroups.isEmpty() ? 1 : (float) nextRowGroup / rowGroups.size();
  }

  public ScanMetrics metrics() {
    return metrics;
  }
}
