package io.pixelsdb.pixels.benchmarks.core;

import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A table as plain arrays, with every value of text spelled out. */
record MemoryTable(Schema schema, List<Batch> batches) {
  static final int BATCH_ROWS = 1024;

  static MemoryTable load(Path folder, long maxRowsPerFile) throws IOException {
    Schema schema = Schema.of();
    List<Batch> batches = new ArrayList<>();
    for (Path file : Folders.files(folder)) {
      try (PixelsReader reader = PixelsReader.open(file)) {
        schema = reader.schema();
        BatchReader rows = reader.batches(Scan.ALL.first(maxRowsPerFile));
        for (Batch batch = Batch.allocate(schema, BATCH_ROWS);
            rows.next(batch);
            batch = Batch.allocate(schema, BATCH_ROWS)) {
          for (int i = 0; i < batch.columnCount(); i++) {
            if (batch.vector(i) instanceof BytesVector text) {
              detach(text, batch.size());
            }
          }
          batches.add(batch);
        }
      }
    }
    return new MemoryTable(schema, batches);
  }

  private static void detach(BytesVector text, int count) {
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    for (int row = 0; row < count; row++) {
      copy.write(text.data(), text.starts()[row], text.lengths()[row]);
      text.starts()[row] = copy.size() - text.lengths()[row];
    }
    text.setData(copy.toByteArray());
  }
}
