package io.pixelsdb.pixels.format.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.filter.Condition;
import io.pixelsdb.pixels.format.filter.Verdict;
import io.pixelsdb.pixels.format.metadata.FileMetadata;
import io.pixelsdb.pixels.format.metadata.RowGroup;
import io.pixelsdb.pixels.format.metadata.Statistics;
import io.pixelsdb.pixels.format.metadata.Summary;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A scan that is bound to one file: which columns it reads, and which row groups. */
public final class ScanPlan {
  final Schema outputSchema;
  final Condition condition;

  /** The selected columns, as positions in the reader's schema. */
  final List<Integer> outputs = new ArrayList<>();

  /** The selected and filtered columns, by position in the reader's schema. */
  final Map<Integer, ColumnBinding> bindings = new TreeMap<>();

  /** The row groups of the scan's byte range. */
  final List<RowGroup> inRange;

  private final FileMetadata file;

  public ScanPlan(FileMetadata file, Scan scan) throws SchemaMismatchException {
    this.file = file;
    ReadSchema readSchema = scan.readSchema();
    Schema schema = readSchema == null ? file.schema() : readSchema.schema();
    List<String> selected = scan.columns();
    if (selected == null) {
      IntStream.range(0, schema.size()).forEach(outputs::add);
    } else {
      selected.forEach(name -> outputs.add(schema.indexOf(name)));
    }
    this.outputSchema = Schema.of(outputs.stream().map(schema::column).collect(toList()));
    this.condition = Condition.bind(scan.filter(), schema);

    Set<Integer> needed = new TreeSet<>(outputs);
    needed.addAll(condition.columns());
    ColumnMatcher matcher = readSchema == null ? null : new ColumnMatcher(file, readSchema);
    for (int column : needed) {
      bindings.put(
          column,
          new ColumnBinding(
              schema.column(column), matcher == null ? column : matcher.match(column), file, scan));
    }
    this.inRange =
        file.rowGroups().stream()
            .filter(
                group ->
                    group.rowCount() > 0
                        && group.position() >= scan.startOffset()
                        && group.position() < scan.endOffset())
            .collect(toList());
  }

  /** The positions in the file of the columns that the scan selects or filters by. */
  public Set<Integer> fileColumns() {
    return bindings.values().stream()
        .filter(binding -> !binding.isMissing())
        .map(binding -> binding.fileColumn)
        .collect(Collectors.toSet());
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
    return binding.conversion == Conversion.NONE ? stored : stored.countOnly();
  }

  /** The statistics of a selected column in the whole file, in the reader's type. */
  public Statistics statistics(String column) throws IOException {
    return selected(column).statistics(file::statistics);
  }

  ColumnBinding selected(String column) {
    return requireNonNull(bindings.get(outputs.get(outputSchema.indexOf(column))));
  }

  /** Judges the filter by stored statistics, which the source gives by position in the file. */
  Verdict verdict(Condition.StatisticsSource stored) throws IOException {
    return condition.verdict(column -> requireNonNull(bindings.get(column)).statistics(stored));
  }
}
