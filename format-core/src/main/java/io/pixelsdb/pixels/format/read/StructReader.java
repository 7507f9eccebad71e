package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.decode.RowWindow;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.List;

/** Reads the nulls of a struct, and the same rows of each selected field. */
final class StructReader implements VectorReader {
  private final ColumnReader own;
  private final List<VectorReader> fields;

  StructReader(ColumnReader own, List<VectorReader> fields) {
    this.own = own;
    this.fields = fields;
  }

  @Override
  public void read(RowWindow rows, Vector out) throws IOException {
    if (own.binding.isMissing()) {
      own.read(rows, out);
    } else if (own.hasNulls()) {
      out.copyNulls(own.readIntegers(rows), rows.size());
    } else {
      out.clearNulls();
    }
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).read(rows, ((NestedVector) out).child(i));
    }
  }
}
