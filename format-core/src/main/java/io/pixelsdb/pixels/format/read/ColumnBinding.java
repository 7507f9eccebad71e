package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.internal.condition.Condition;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One column or field of a scan, and where a file has it. */
final class ColumnBinding {
  /** Its node in the reader's {@link ColumnTree}. */
  final int column;

  /** Its node in the file's, or {@link ColumnMatcher#MISSING}. */
  final int fileColumn;

  /** The type of the values in its own chunks, as stored and as read. */
  final Type storedType;

  final Type type;

  final Conversion conversion;

  /** Whether its chunks hold only lengths and nulls, and its values are those of its children. */
  final boolean hasChildren;

  /** False if only the filter needs it. */
  boolean isSelected;

  /** Its selected children, in order. */
  final List<ColumnBinding> children = new ArrayList<>();

  ColumnBinding(ColumnTree wanted, int column, int fileColumn, FileMetadata file, Scan scan)
      throws SchemaMismatchException {
    this.column = column;
    this.fileColumn = fileColumn;
    Type declared = wanted.type(column);
    Type found = isMissing() ? declared : file.schema().tree().type(fileColumn);
    this.hasChildren = found.isNested();
    // Children are judged when they are read, so that a clash in one field spares the others.
    if (hasChildren ? found.kind() != declared.kind() : !found.isReadableAs(declared)) {
      throw new SchemaMismatchException(
          file.fileName(),
          "column '"
              + wanted.path(column)
              + "' is stored as "
              + found
              + ", which cannot be read as "
              + declared);
    }
    this.storedType = hasChildren ? Type.INT : found;
    this.type = hasChildren ? Type.INT : declared;
    this.conversion = Conversion.between(storedType, type, scan);
  }

  boolean isMissing() {
    return fileColumn == ColumnMatcher.MISSING;
  }

  /** Whether the stored bounds, sums and Bloom filters are those of the reader's values. */
  @SuppressWarnings("ReferenceEquality")
  boolean isUnchanged() {
    return conversion == Conversion.NONE && !hasChildren;
  }

  /** Returns statistics in the reader's type, given those of the file by its own positions. */
  Statistics statistics(Condition.StatisticsSource stored) throws IOException {
    if (isMissing()) {
      return Statistics.ALL_NULL;
    }
    Statistics statistics = conversion.apply(stored.statistics(fileColumn));
    return hasChildren ? statistics.mapBounds(bound -> null, bound -> null) : statistics;
  }
}
