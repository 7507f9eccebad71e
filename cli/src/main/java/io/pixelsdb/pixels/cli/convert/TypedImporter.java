package io.pixelsdb.pixels.cli.convert;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Reads a format whose files say what their columns are. */
public abstract class TypedImporter implements Importer {
  protected abstract Schema schemaOf(SourceFile file) throws IOException;

  protected abstract void copyRows(
      SourceFile file, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException;

  @Override
  public final Schema findSchema(List<SourceFile> files, PrintWriter err) throws IOException {
    Schema first = null;
    for (SourceFile file : files) {
      Schema schema;
      try {
        schema = schemaOf(file);
      } catch (IOException | RuntimeException e) {
        throw failure(file, "", e);
      }
      if (first != null && !schema.equals(first)) {
        throw new IOException(
            "%s has the columns (%s), but %s has (%s). Convert them one by one"
                .formatted(files.get(0).name(), first, file.name(), schema));
      }
      first = schema;
    }
    return requireNonNull(first);
  }

  @Override
  public final void copy(
      SourceFile file, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException {
    long rowsBefore = writer.rowCount();
    try {
      copyRows(file, schema, writer, progress);
    } catch (IllegalArgumentException e) {
      throw failure(file, ", row " + (writer.rowCount() - rowsBefore), e);
    } catch (IOException | RuntimeException e) {
      throw failure(file, "", e);
    }
  }

  /** The libraries report damage with any kind of exception, mostly without the file's name. */
  private static IOException failure(SourceFile file, String place, Exception cause) {
    String reason = Failures.reason(cause).lines().findFirst().orElse("");
    return new IOException(
        "Cannot convert " + file.name() + place + ": " + Printable.of(reason), cause);
  }

  /** The error for a value that its column cannot take. */
  public static IllegalArgumentException inColumn(String path, RuntimeException cause) {
    return new IllegalArgumentException("in column '" + path + "', " + cause.getMessage(), cause);
  }
}
