package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.SchemaMerger;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several Pixels files as one table. */
public final class PixelsFiles {
  private final List<SourceFile> files;
  private final List<Schema> schemas;
  private final Schema merged;
  private final @Nullable ZoneId zone;

  /** The zone converts between timestamps and instants, where files disagree on a column. */
  public PixelsFiles(List<SourceFile> files, @Nullable ZoneId zone) throws IOException {
    this.files = files;
    this.zone = zone;
    this.schemas =
        Parallel.map(
            files,
            file -> {
              try (PixelsReader reader = PixelsReader.open(file.open())) {
                return reader.schema();
              }
            });
    this.merged = merge(files, schemas);
  }

  /** All their columns, each in its widest type. */
  public Schema schema() {
    return merged;
  }

  /** Fails if reading this column needs a zone and there is none, since a guess shifts times. */
  public void checkZone(String column) throws IOException {
    Type type = merged.type(merged.indexOf(column));
    for (int i = 0; zone == null && i < files.size(); i++) {
      if (mixesClocks(schemas.get(i), column, type)) {
        throw new IOException(
            ("Column '%s' has wall-clock timestamps in some files and instants in others; %s differs from those before it."
                    + " Say which time zone the wall clock is in with --zone, such as --zone Europe/Oslo")
                .formatted(column, files.get(i).name()));
      }
    }
  }

  private static boolean mixesClocks(Schema fields, String name, Type wanted) {
    return fields.find(name).stream()
        .map(fields::type)
        .anyMatch(stored ->
            stored.isTimestamp()
                ? stored.kind() != wanted.kind()
                : wanted.children().columns().stream()
                    .anyMatch(child -> mixesClocks(stored.children(), child.name(), child.type())));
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
  public Scan as(Schema schema, PixelsReader reader, Scan scan) {
    Scan zoned = zone == null ? scan : scan.inZone(zone);
    return schema.equals(reader.schema()) ? zoned : zoned.as(schema);
  }
}
