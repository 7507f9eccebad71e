package io.pixelsdb.pixels.cli.convert.parquet;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import org.apache.parquet.io.api.Converter;
import org.jspecify.annotations.Nullable;

/** Passes the values of one Parquet field to a column, for one enclosing value after another. */
abstract class Field {
  final Type type;

  /** The values since {@link #begin}. Parquet reports no nulls, so none means null. */
  int count;

  private @Nullable ColumnWriter out;

  Field(Type type) {
    this.type = type;
  }

  abstract Converter converter();

  void begin(ColumnWriter column) {
    out = column;
    count = 0;
  }

  void end() {
    if (count == 0) {
      out().addNull();
    }
  }

  final ColumnWriter out() {
    return requireNonNull(out);
  }
}
