package io.pixelsdb.pixels.cli.cat;

import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.output.ResultPrinter;
import io.pixelsdb.pixels.cli.output.TablePrinter;
import io.pixelsdb.pixels.cli.text.ValueText;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows as an aligned table. */
final class TableSink implements BatchSink {
  private final TablePrinter table;

  TableSink(PrintWriter out, Schema schema) {
    this.table = new TablePrinter(out);
    table.columns(schema.columns().stream().map(Column::name).toList());
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      List<@Nullable String> cells = new ArrayList<>();
      for (int column = 0; column < batch.columnCount(); column++) {
        // Escaped here, so that a value of many lines stays in one row.
        cells.add(Printable.of(ResultPrinter.cell(ValueText.of(batch.vector(column), row))));
      }
      table.row(cells);
    }
  }

  @Override
  public void close() {
    table.close();
  }
}
