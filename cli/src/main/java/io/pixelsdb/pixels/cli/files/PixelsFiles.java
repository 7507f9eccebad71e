package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.SchemaMerger;
import java.io.IOException;
import java.util.List;

/** Several Pixels files as one table. */
public final class PixelsFiles {
  private PixelsFiles() {}

  /** Returns all their columns, each in its widest type. */
  public static Schema commonSchema(List<SourceFile> files) throws IOException {
    return merge(
        files,
        Parallel.map(
            files,
            file -> {
              try (PixelsReader reader = PixelsReader.open(file.open())) {
                return reader.schema();
              }
            }));
  }

  /** Merges the schemas that the files have, in their order. */
  private static Schema merge(List<SourceFile> files, List<Schema> schemas) throws IOException {
    if (schemas.stream().distinct().count() == 1) {
      return schemas.get(0);
    }
    SchemaMerger merger = new SchemaMerger(/* caseSensitive= */ false);
    for (int i = 0; i < files.size(); i++) {
      merger.add(files.get(i).name(), schemas.get(i));
    }
    return merger.schema();
  }

  /** Returns the scan for reading a file as these columns. */
  public static Scan as(Schema schema, PixelsReader reader, Scan scan) {
    return schema.equals(reader.schema()) ? scan : scan.as(schema);
  }
}
