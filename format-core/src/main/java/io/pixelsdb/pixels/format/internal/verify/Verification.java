package io.pixelsdb.pixels.format.internal.verify;

import io.pixelsdb.pixels.format.internal.io.LocalInputFile;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.read.ScanPlan;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.DoubleConsumer;

/**
 * What is known of a file that passed every check: all of it decodes, its checksums match, and the
 * statistics and Bloom filters that readers rely on hold for its values.
 */
public final class Verification {
  private final FileMetadata metadata;
  private final UpstreamSupport upstream;

  private Verification(FileMetadata metadata, UpstreamSupport upstream) {
    this.metadata = metadata;
    this.upstream = upstream;
  }

  public static Verification of(Path path) throws IOException {
    return of(LocalInputFile.open(path), done -> {});
  }

  /**
   * Checks a file, one row group at a time, and closes it.
   *
   * @param progress is told the part that is done, from 0 to 1
   * @throws CorruptFileException naming the first damage
   */
  public static Verification of(InputFile file, DoubleConsumer progress) throws IOException {
    try (PixelsReader reader = PixelsReader.open(file)) {
      FileMetadata metadata = reader.metadata();
      UpstreamSupport upstream = new UpstreamSupport(metadata);
      ScanPlan plan = new ScanPlan(metadata, Scan.ALL);
      for (RowGroup group : metadata.rowGroups()) {
        RowGroupFooter footer = group.readFooter(file);
        ChunkCheck[] checks = new ChunkCheck[metadata.schema().tree().size()];
        for (int node = 0; node < checks.length; node++) {
          checks[node] = new ChunkCheck(file, metadata, node, footer.chunk(node));
        }
        checkValues(reader.batches(plan, Collections.singletonList(group)), group, checks);
        for (int node = 0; node < checks.length; node++) {
          checks[node].finish();
          upstream.consider(file, node, checks[node].chunk, checks[node].valueCount());
        }
        progress.accept((group.index() + 1.0) / metadata.rowGroups().size());
      }
      return new Verification(metadata, upstream);
    }
  }

  private static void checkValues(BatchReader batches, RowGroup group, ChunkCheck[] checks)
      throws IOException {
    int firstRow = 0;
    for (Batch batch = batches.newBatch(); batches.next(batch); firstRow += batch.size()) {
      for (int from = 0; from < batch.size(); ) {
        int pixel = group.pixelOf(firstRow + from);
        int to = Math.min(batch.size(), group.firstRowOf(pixel + 1) - firstRow);
        for (int column = 0; column < batch.columnCount(); column++) {
          checks[column].check(pixel, batch.vector(column), from, to, checks);
        }
        from = to;
      }
    }
  }

  /** Without {@link FileMetadata#hasWriterMark}, a changed value may have gone unnoticed. */
  public FileMetadata metadata() {
    return metadata;
  }

  public UpstreamSupport upstream() {
    return upstream;
  }
}
