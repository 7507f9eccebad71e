package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.condition.Condition;
import io.pixelsdb.pixels.format.internal.condition.Verdict;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.internal.metadata.Summary;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A scan that is bound to one file: which columns it reads, and which row groups. */
@Internal
public final class ScanPlan {
  final Schema outputSchema;
  final Condition condition;
  final Set<Integer> filterColumns;

  /** The reader's columns and fields. */
  final ColumnTree tree;

  /** The selected columns. */
  final List<ColumnBinding> outputs = new ArrayList<>();

  /** The selected and filtered columns and fields, by node in the {@link #tree}. */
  final Map<Integer, ColumnBinding> bindings;

  /** The row groups of the scan's byte range. */
  final List<RowGroup> inRange;

  private final FileMetadata file;

  public ScanPlan(FileMetadata file, Scan scan) throws SchemaMismatchException {
    this.file = file;
    ReadSchema readSchema = scan.readSchema();
    Schema schema = readSchema == null ? file.schema() : readSchema.schema();
    this.tree = schema.tree();
    this.condition = Condition.bind(scan.filter(), schema);
    ColumnBinder binder = new ColumnBinder(file, scan, schema);
    List<String> names = scan.columns();
    Schema shape = scan.shape();
    List<Column> selected = new ArrayList<>();
    for (int i = 0; i < (names == null ? schema.size() : names.size()); i++) {
      int column = names == null ? i : nodeOf(names.get(i), schema);
      selected.add(
          Column.of(
              tree.path(column),
              binder.select(column, shape == null ? tree.type(column) : shape.type(i)).type()));
      outputs.add(binder.bind(column));
    }
    this.filterColumns = condition.columns();
    for (int column : filterColumns) {
      binder.bind(column);
    }
    this.outputSchema = Schema.of(selected);
    this.bindings = binder.bindings;
    this.inRange =
        file.rowGroups().stream()
            .filter(group ->
                group.rowCount() > 0
                    && group.position() >= scan.startOffset()
                    && group.position() < scan.endOffset())
            .collect(toList());
  }

  private static int nodeOf(String name, Schema schema) {
    List<String> path = Arrays.asList(name.split("\\.", -1));
    return schema.find(name).isEmpty() && !schema.find(path.get(0)).isEmpty()
        ? schema.nodeOf(path)
        : schema.indexOf(name);
  }

  /** The positions in the file of the columns that the scan selects or filters by. */
  public Set<Integer> fileColumns() {
    return bindings.values().stream()
        .filter(binding -> !binding.isMissing())
        .map(binding -> binding.fileColumn)
        .collect(Collectors.toSet());
  }

  double share(InputFile input) throws IOException {
    return file.share(input, fileColumns());
  }

  /** The row groups in the scan's range that statistics do not rule out. */
  public List<RowGroup> rowGroups() throws IOException {
    return prune(inRange);
  }

  List<RowGroup> prune(List<RowGroup> candidates) throws IOException {
    List<RowGroup> kept = new ArrayList<>();
    if (verdict(file::statistics) != Verdict.NONE) {
      for (RowGroup group : candidates) {
        if (verdict(group::statistics) != Verdict.NONE) {
          kept.add(group);
        }
      }
    }
    return kept;
  }

  /** Whether statistics prove that the filter passes every row of the row group. */
  public boolean allRowsPass(RowGroup group) throws IOException {
    return verdict(group::statistics) == Verdict.ALL;
  }

  /** What is known exactly about a selected column, in the reader's type. */
  public Summary summary(RowGroup group, String column) throws IOException {
    ColumnBinding binding = selected(column);
    if (binding.isMissing()) {
      return Summary.ALL_NULL;
    }
    Summary stored = group.summary(binding.fileColumn);
    return binding.isUnchanged() ? stored : stored.countOnly();
  }

  /** The statistics of a selected column in the whole file, in the reader's type. */
  public Statistics statistics(String column) throws IOException {
    return selected(column).statistics(file::statistics);
  }

  ColumnBinding selected(String column) {
    return outputs.get(outputSchema.indexOf(column));
  }

  /** Judges the filter by stored statistics, which the source gives by position in the file. */
  Verdict verdict(Condition.StatisticsSource stored) throws IOException {
    return condition.verdict(column -> requireNonNull(bindings.get(column)).statistics(stored));
  }
}
