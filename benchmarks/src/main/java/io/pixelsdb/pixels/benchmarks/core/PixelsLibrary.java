package io.pixelsdb.pixels.benchmarks.core;

import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Batches, with default settings and verified checksums. */
final class PixelsLibrary implements Library {
  @Override
  public void write(MemoryTable table, Path file) throws IOException {
    try (PixelsWriter writer = PixelsWriter.create(file, table.schema())) {
      for (Batch batch : table.batches()) {
        writer.write(batch);
      }
      writer.commit();
    }
  }

  @Override
  public long decode(Path file) throws IOException {
    try (PixelsReader reader = PixelsReader.open(file)) {
      BatchReader batches = reader.batches(Scan.ALL);
      long sum = 0;
      for (Batch batch = Batch.allocate(reader.schema(), MemoryTable.BATCH_ROWS);
          batches.next(batch); ) {
        sum += Checksums.of(batch);
      }
      return sum;
    }
  }
}
