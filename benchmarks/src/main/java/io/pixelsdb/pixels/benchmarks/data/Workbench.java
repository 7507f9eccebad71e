package io.pixelsdb.pixels.benchmarks.data;

import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where a run keeps its files, how large its tables are, and how often it times each query.
 *
 * @param only a pattern for the names of the work to time
 */
public record Workbench(Path directory, double scale, int rounds, String only) {
  /** As {@link #only}, it has a suite write its tables and time nothing. */
  public static final String NOTHING = "";

  public boolean includes(String work) {
    return work.matches(only);
  }

  /** The folder of a format's copy of a table. */
  public Path copy(Format format, String table) {
    return directory.resolve(format.id()).resolve(table);
  }

  /** Returns the folder of a table's generated rows, from which each format's copy is made. */
  public Path source(DataSet table) throws IOException {
    Path folder = directory.resolve("source").resolve(table.name());
    int parts = table.partCount(scale);
    for (int part = 0; part < parts; part++) {
      Path file = folder.resolve("part-" + part + ".pxl");
      if (!Files.exists(file)) {
        progress("Generating " + table.name() + ", part " + (part + 1) + " of " + parts);
        try (PixelsWriter writer = PixelsWriter.create(file, table.schema())) {
          table.generate(scale, part, parts, writer);
          writer.commit();
        }
      }
    }
    return folder;
  }

  /** Opens an empty warehouse. */
  public LocalWarehouse newWarehouse() throws IOException {
    Path folder = directory.resolve("warehouse");
    Folders.delete(folder);
    return LocalWarehouse.open(folder);
  }

  public static void progress(String message) {
    System.err.println(message);
  }
}
