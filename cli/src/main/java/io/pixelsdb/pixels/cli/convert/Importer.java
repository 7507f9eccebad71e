package io.pixelsdb.pixels.cli.convert;

import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Reads the files of another format. */
public interface Importer {
  /** Returns the columns that hold all the files' rows, and tells the user what it decided. */
  Schema findSchema(List<SourceFile> files, PrintWriter err) throws IOException;

  /**
   * Writes a file's rows as those columns.
   *
   * @param progress is told the part that is done, from 0 to 1
   */
  void copy(SourceFile file, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException;
}
