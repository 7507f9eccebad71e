package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.io.LocalInputFile;
import io.pixelsdb.pixels.format.internal.io.TailCachingFile;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * An open Pixels file.
 *
 * <pre>{@code
 * try (PixelsReader reader = PixelsReader.open(path)) {
 *   reader.rows(Scan.ALL.select("name").where(Filter.greater("id", 10))).forEach(System.out::println);
 * }
 * }</pre>
 */
public final class PixelsReader implements Closeable {
  private final InputFile file;
  private final FileMetadata metadata;

  /** The scans that may hold bytes fetched ahead. */
  private final Set<BatchReader> prefetching = ConcurrentHashMap.newKeySet();

  private final ScanMetrics metrics;

  private PixelsReader(InputFile file, ScanMetrics metrics) throws IOException {
    this.metrics = metrics;
    this.file = new TailCachingFile(metrics.measure(file));
    this.metadata = FileMetadata.read(this.file);
  }

  public static PixelsReader open(Path path) throws IOException {
    return open(LocalInputFile.open(path));
  }

  /**
   * Reads the file's tail. The reader owns the file from here on, and closes it even if this fails.
   */
  public static PixelsReader open(InputFile file) throws IOException {
    return open(file, new ScanMetrics());
  }

  /** Like {@link #open(InputFile)}, and adds the work of all its scans to the metrics. */
  public static PixelsReader open(InputFile file, ScanMetrics metrics) throws IOException {
    return Resources.closeOnFailure(file, () -> new PixelsReader(file, metrics));
  }

  public Schema schema() {
    return metadata.schema();
  }

  public long rowCount() {
    return metadata.rowCount();
  }

  @Internal
  public FileMetadata metadata() {
    return metadata;
  }

  /**
   * Starts a scan in batches of vectors, which is the fast way. It ends when this reader is closed.
   */
  public BatchReader batches(Scan scan) throws IOException {
    ScanPlan plan = new ScanPlan(metadata, scan);
    return new BatchReader(file, plan, plan.inRange, scan.limit(), prefetching, metrics);
  }

  /** Like {@link #batches(Scan)}, but of all rows that the plan passes in these row groups. */
  @Internal
  public BatchReader batches(ScanPlan plan, List<RowGroup> rowGroups) throws IOException {
    return new BatchReader(file, plan, rowGroups, Long.MAX_VALUE, prefetching, metrics);
  }

  /** Like {@link ScanPlan#rowGroups}, and counts the others as skipped. */
  @Internal
  public List<RowGroup> rowGroups(ScanPlan plan) throws IOException {
    return metrics.prune(plan, plan.inRange);
  }

  /**
   * At most about how many distinct values a selected column has in one row group; empty if
   * unknown.
   */
  @Internal
  public OptionalLong cardinality(ScanPlan plan, String column) throws IOException {
    ColumnBinding binding = plan.selected(column);
    if (binding.isMissing() || metadata.rowGroups().isEmpty()) {
      return OptionalLong.of(1);
    }
    RowGroup first = metadata.rowGroups().get(0);
    if (binding.storedType.isText()) {
      OptionalInt entries = first.readFooter(file).chunk(binding.fileColumn).dictionarySize();
      return entries.isPresent() ? OptionalLong.of(entries.getAsInt()) : OptionalLong.empty();
    }
    Statistics bounds = metadata.statistics(binding.fileColumn);
    if (!(bounds.minimum() instanceof Long && bounds.maximum() instanceof Long)) {
      return OptionalLong.empty();
    }
    long span = (Long) bounds.maximum() - (Long) bounds.minimum() + 1;
    return span > 0 ? OptionalLong.of(span) : OptionalLong.empty();
  }

  /**
   * Starts a scan by rows, each a list of the objects that {@link
   * io.pixelsdb.pixels.format.schema.Values} names. A failure while streaming is an {@link
   * UncheckedIOException}.
   */
  public Stream<List<@Nullable Object>> rows(Scan scan) throws IOException {
    BatchReader batches = batches(scan);
    Batch batch = batches.newBatch();
    return StreamSupport.stream(
        new Spliterators.AbstractSpliterator<List<@Nullable Object>>(
            Long.MAX_VALUE, Spliterator.ORDERED) {
          private int row;

          @Override
          public boolean tryAdvance(Consumer<? super List<@Nullable Object>> action) {
            if (row == batch.size()) {
              row = 0;
              try {
                if (!batches.next(batch)) {
                  return false;
                }
              } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
              }
            }
            action.accept(batch.row(row++));
            return true;
          }
        },
        false);
  }

  /** Returns the part of the file's data, from 0 to 1, that the plan's columns take. */
  @Internal
  public double share(ScanPlan plan) throws IOException {
    return plan.share(file);
  }

  @Override
  public void close() throws IOException {
    prefetching.forEach(BatchReader::release);
    file.close();
  }
}
