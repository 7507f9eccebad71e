package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.condition.ColumnCondition;
import io.pixelsdb.pixels.format.internal.condition.Condition;
import io.pixelsdb.pixels.format.internal.condition.RowMatcher;
import io.pixelsdb.pixels.format.internal.condition.Verdict;
import io.pixelsdb.pixels.format.internal.decode.Chunk;
import io.pixelsdb.pixels.format.internal.decode.RowGroupBuffer;
import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.internal.decode.Scratch;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.read.ScanMetrics.Metric;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Reads one row group at a time, in two passes. The first finds the rows that pass the filter; the
 * second fetches and decodes the selected columns for those rows only.
 */
final class RowGroupReader {
  private static final int FILTER_BATCH_ROWS = 2048;

  private final InputFile file;
  private final Parallel.Task<RowGroup, RowGroupFooter> footers;
  private final ScanPlan plan;
  private final ScanMetrics metrics;
  private final RowGroupBuffer buffer;
  private final Map<Integer, ColumnReader> readers = new TreeMap<>();
  private final List<VectorReader> outputs;
  private final Map<ColumnBinding, VectorReader> outputsByBinding = new HashMap<>();

  /** The readers of all chunks that the outputs need. */
  private final Set<ColumnReader> outputChunks = new LinkedHashSet<>();

  private final Map<ColumnCondition, RowMatcher> matchers = new HashMap<>();
  private final Map<Type, Vector> filterVectors = new HashMap<>();

  RowGroupReader(
      InputFile file,
      Parallel.Task<RowGroup, RowGroupFooter> footers,
      ScanPlan plan,
      ScanMetrics metrics) {
    this.footers = footers;
    this.file = file;
    this.plan = plan;
    this.metrics = metrics;
    this.buffer = new RowGroupBuffer(file);
    Scratch scratch = new Scratch();
    plan.bindings.forEach(
        (column, binding) -> readers.put(column, new ColumnReader(binding, scratch)));
    this.outputs = plan.outputs.stream().map(this::output).collect(toList());
  }

  /** What is selected twice has one reader, since readers keep their place in its chunks. */
  private VectorReader output(ColumnBinding binding) {
    VectorReader output = outputsByBinding.get(binding);
    if (output == null) {
      output = newOutput(binding);
      outputsByBinding.put(binding, output);
    }
    return output;
  }

  private VectorReader newOutput(ColumnBinding binding) {
    ColumnReader own = reader(binding.column);
    outputChunks.add(own);
    if (!binding.hasChildren) {
      return own;
    }
    List<VectorReader> children = binding.children.stream().map(this::output).collect(toList());
    return plan.tree.type(binding.column).isCollection()
        ? new CollectionReader(own, children)
        : new StructReader(own, children);
  }

  /** The most rows of the open row group that a batch should have. */
  int batchRows(RowGroup group) {
    BatchSize size = new BatchSize(group.rowCount());
    outputChunks.stream()
        .map(ColumnReader::chunk)
        .filter(Objects::nonNull)
        .forEach(chunk -> size.add(chunk.metadata()));
    return size.rows();
  }

  /** Moves to a row group, and returns its first rows that pass the filter, ready to be read. */
  RowWindow open(RowGroup group, long limit) throws IOException {
    BitSet rows = new BitSet();
    rows.set(0, group.rowCount());
    boolean allPass = plan.allRowsPass(group);
    locateChunks(group, allPass ? outputChunks : readers.values());
    if (!allPass) {
      prunePixels(group, plan.condition, rows, new BitSet());
      if (!rows.isEmpty() && isRuledOutByBloomFilters(group)) {
        rows.clear();
        metrics.add(Metric.ROW_GROUPS_SKIPPED, 1);
      } else {
        metrics.add(
            Metric.PIXELS_SKIPPED, (long) group.pixelCount() - pixelsOf(group, rows).cardinality());
      }
      rows =
          plan.condition.select(
              rows, (condition, candidates) -> select(group, condition, candidates));
      metrics.add(Metric.ROWS_SKIPPED, (long) group.rowCount() - rows.cardinality());
    }
    if (limit < group.rowCount()) {
      rows.clear(rows.stream().skip(limit).findFirst().orElse(group.rowCount()), group.rowCount());
    }
    load(group, outputChunks, rows);
    return new RowWindow(rows);
  }

  void read(RowWindow rows, Batch batch) throws IOException {
    for (int i = 0; i < outputs.size(); i++) {
      outputs.get(i).read(rows, batch.vector(i));
    }
    batch.setSize(rows.size());
  }

  private boolean isRuledOutByBloomFilters(RowGroup group) throws IOException {
    Set<Integer> withPoints = plan.condition.columnsWithPoints();
    Condition.StatisticsSource source =
        column -> {
          ColumnReader reader = reader(column);
          boolean worthReading = withPoints.contains(column) && reader.binding.isUnchanged();
          return reader.binding.statistics(stored ->
              worthReading
                  ? requireNonNull(reader.chunk()).metadata().statisticsWithBloomFilter(file)
                  : group.statistics(stored));
        };
    return !withPoints.isEmpty() && plan.condition.verdict(source) == Verdict.NONE;
  }

  private void locateChunks(RowGroup group, Collection<ColumnReader> needed) throws IOException {
    Map<ColumnReader, ChunkMetadata> chunks = new LinkedHashMap<>();
    RowGroupFooter footer = null;
    for (ColumnReader reader : needed) {
      if (!reader.binding.isMissing()) {
        footer = footer == null ? footers.apply(group) : footer;
        chunks.put(reader, footer.chunk(reader.binding.fileColumn));
      }
    }
    Map<ChunkMetadata, Chunk> places = buffer.reset(chunks.values());
    chunks.forEach((reader, metadata) -> reader.moveTo(requireNonNull(places.get(metadata))));
  }

  /**
   * Drops from {@code rows} the pixels in which none passes, and adds to {@code certain} those in
   * which all do.
   */
  private void prunePixels(RowGroup group, Condition condition, BitSet rows, BitSet certain)
      throws IOException {
    for (int pixel : pixelsOf(group, rows).stream().toArray()) {
      Verdict verdict = condition.verdict(column -> reader(column).pixelStatistics(pixel));
      if (verdict == Verdict.NONE) {
        rows.clear(group.firstRowOf(pixel), group.firstRowOf(pixel + 1));
      } else if (verdict == Verdict.ALL) {
        certain.set(group.firstRowOf(pixel), group.firstRowOf(pixel + 1));
      }
    }
  }

  private BitSet select(RowGroup group, ColumnCondition condition, BitSet candidates)
      throws IOException {
    BitSet doubtful = (BitSet) candidates.clone();
    BitSet selected = new BitSet();
    prunePixels(group, condition, doubtful, selected);
    doubtful.andNot(selected);
    selected.and(candidates);
    if (!doubtful.isEmpty()) {
      selected.or(evaluate(group, condition, doubtful));
    }
    return selected;
  }

  private BitSet evaluate(RowGroup group, ColumnCondition condition, BitSet rows)
      throws IOException {
    ColumnReader reader = reader(condition.column());
    load(group, Collections.singleton(reader), rows);
    Type type = reader.binding.type;
    RowMatcher matcher = matchers.computeIfAbsent(condition, key -> key.newMatcher(type));

    // One verdict for each entry is cheaper than one for each row, unless few rows are left.
    BytesVector dictionary = reader.dictionary(rows.cardinality());
    RowMatcher idMatcher = null;
    if (dictionary != null) {
      long[] passingEntries = new long[dictionary.capacity() / Long.SIZE + 1];
      matcher.match(dictionary, dictionary.capacity(), passingEntries);
      idMatcher = RowMatcher.ofIds(passingEntries, condition.matchesNull());
    }

    long[] passing = new long[group.rowCount() / Long.SIZE + 2];
    long[] bits = new long[FILTER_BATCH_ROWS / Long.SIZE];
    for (RowWindow window = new RowWindow(rows); window.advance(FILTER_BATCH_ROWS); ) {
      if (idMatcher != null) {
        idMatcher.match(reader.readIntegers(window), window.size(), bits);
      } else {
        Vector values =
            filterVectors.computeIfAbsent(type, key -> Vector.allocate(type, FILTER_BATCH_ROWS));
        reader.read(window, values);
        matcher.match(values, window.size(), bits);
      }
      window.scatter(bits, passing);
    }
    return BitSet.valueOf(passing);
  }

  private void load(RowGroup group, Collection<ColumnReader> columns, BitSet rows)
      throws IOException {
    if (!rows.isEmpty()) {
      buffer.load(
          columns.stream()
              .map(ColumnReader::chunk)
              .filter(Objects::nonNull)
              .collect(Collectors.toSet()),
          pixelsOf(group, rows));
    }
  }

  private static BitSet pixelsOf(RowGroup group, BitSet rows) {
    BitSet pixels = new BitSet();
    for (int row = rows.nextSetBit(0);
        row >= 0;
        row = rows.nextSetBit(group.firstRowOf(group.pixelOf(row) + 1))) {
      pixels.set(group.pixelOf(row));
    }
    return pixels;
  }

  private ColumnReader reader(int column) {
    return requireNonNull(readers.get(column));
  }
}
