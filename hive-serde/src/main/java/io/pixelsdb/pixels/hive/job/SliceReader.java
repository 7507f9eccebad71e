package io.pixelsdb.pixels.hive.job;

import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.ScanMetrics;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one byte range of a file, in batches or by rows. */
public final class SliceReader implements Closeable {
  private final ScanMetrics metrics = new ScanMetrics();
  private final Closeable file;
  private final List<Integer> positions;
  private final @Nullable Vector[] vectors;
  private final double storedBytesPerRow;

  /** Null for a file of no bytes, which engines leave behind and which counts as having no rows. */
  private final @Nullable BatchReader batches;

  private @Nullable Batch batch;
  private int nextRow;

  private SliceReader(InputFile file, JobScan scan, long start, long length) throws IOException {
    PixelsReader reader = file.length() == 0 ? null : PixelsReader.open(file, metrics);
    this.file = reader == null ? file : reader;
    this.batches = reader == null ? null : reader.batches(scan.scan().inRange(start, length));
    this.storedBytesPerRow =
        reader == null ? 0 : (double) file.length() / (double) Math.max(1, reader.rowCount());
    this.positions = batches == null ? Collections.emptyList() : scan.positions(schema());
    this.vectors = new Vector[scan.width(schema())];
  }

  /** The reader owns the file from here on. */
  public static SliceReader open(InputFile file, JobScan scan, long start, long length)
      throws IOException {
    return Resources.closeOnFailure(file, () -> new SliceReader(file, scan, start, length));
  }

  /** The columns that it reads. */
  public Schema schema() {
    return batches == null ? Schema.of() : batches.schema();
  }

  /** Where each column of {@link #schema} stands in the job's rows. */
  public List<Integer> positions() {
    return positions;
  }

  public boolean next(Batch target) throws IOException {
    return batches != null && batches.next(target);
  }

  /** Points the row at the next one, or returns false at the end. */
  public boolean next(PixelsRow row) throws IOException {
    if (batches == null) {
      return false;
    }
    if (batch == null) {
      batch = batches.newBatch();
      for (int i = 0; i < positions.size(); i++) {
        vectors[positions.get(i)] = batch.vector(i);
      }
    }
    if (nextRow == batch.size()) {
      nextRow = 0;
      if (!batches.next(batch)) {
        return false;
      }
    }
    row.view(this, nextRow++);
    return true;
  }

  int width() {
    return vectors.length;
  }

  /** The vector behind a column of the current row; null if the column is not read. */
  public @Nullable Vector vector(int position) {
    return vectors[position];
  }

  public double storedBytesPerRow() {
    return storedBytesPerRow;
  }

  public ScanMetrics metrics() {
    return metrics;
  }

  public float progress() {
    return batches == null ? 1 : batches.progress();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
