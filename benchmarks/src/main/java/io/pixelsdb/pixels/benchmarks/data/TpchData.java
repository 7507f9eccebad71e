package io.pixelsdb.pixels.benchmarks.data;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;

/** A table of TPC-H, with its money and quantities as DECIMAL(15,2). */
record TpchData<E extends TpchEntity>(TpchTable<E> table) implements DataSet {
  @Override
  public String name() {
    return table.getTableName();
  }

  @Override
  public Schema schema() {
    return Schema.of(
        table.getColumns().stream()
            .map(column -> Column.of(column.getColumnName(), type(column)))
            .toList());
  }

  private static Type type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Type.BIGINT;
      case INTEGER -> Type.INT;
      case DOUBLE -> Type.decimal(15, 2);
      case DATE -> Type.DATE;
      case VARCHAR -> Type.STRING;
    };
  }

  @Override
  public void generate(double scale, int part, int partCount, PixelsWriter writer)
      throws IOException {
    for (E row : table.createGenerator(scale, part + 1, partCount)) {
      writer.write(row, this::encode);
    }
  }

  private void encode(E row, ColumnWriter[] writers) {
    for (int i = 0; i < writers.length; i++) {
      TpchColumn<E> column = table.getColumns().get(i);
      switch (column.getType().getBase()) {
        case IDENTIFIER -> writers[i].addLong(column.getIdentifier(row));
        case INTEGER -> writers[i].addLong(column.getInteger(row));
        case DOUBLE -> writers[i].addLong(Math.round(column.getDouble(row) * 100));
        case DATE -> writers[i].addLong(column.getDate(row));
        case VARCHAR -> writers[i].addObject(column.getString(row));
      }
    }
  }
}
