package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.filter.Condition;
import io.pixelsdb.pixels.format.metadata.FileMetadata;
import io.pixelsdb.pixels.format.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;

/** One column of a scan, and where a file has it. */
final class ColumnBinding {
  final Column column;

  /** The position in the file, or {@link ColumnMatcher#MISSING}. */
  final int fileColumn;

  final Type storedType;
  final Conversion conversion;

  ColumnBinding(Column column, int fileColumn, FileMetadata file, Scan scan)
      throws SchemaMismatchException {
    this.column = column;
    this.fileColumn = fileColumn;
    this.storedType =
        fileColumn == ColumnMatcher.MISSING ? column.type() : file.schema().type(fileColumn);
    if (!storedType.isReadableAs(column.type())) {
      throw new SchemaMismatchException(
          file.fileName(),
          "column '"
              + column.name()
              + "' is stored as "
              + storedType
              + ", which cannot be read as "
              + column.type());
    }
    this.conversion = Conversion.between(storedType, column.type(), scan);
  }

  boolean isMissing() {
    return fileColumn == ColumnMatcher.MISSING;
  }

  /** Returns statistics in the reader's type, given those of the file by its own positions. */
  Statistics statistics(Condition.StatisticsSource stored) throws IOException {
    return isMissing() ? Statistics.ALL_NULL : conversion.apply(stored.statistics(fileColumn));
  }
}
