package io.pixelsdb.pixels.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.cli.convert.orc.OrcSink;
import io.pixelsdb.pixels.cli.convert.parquet.ParquetSink;
import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.cli.files.NewFile;
import io.pixelsdb.pixels.cli.files.PixelsFiles;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.output.Progress;
import io.pixelsdb.pixels.cli.text.DelimitedLines;
import io.pixelsdb.pixels.cli.text.JsonLines;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.ZoneId;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the rows of Pixels files to one file of any format. */
final class Export {
  private final List<SourceFile> files;
  private final PrintWriter err;
  private final PixelsFiles table;
  private final Schema schema;

  Export(List<SourceFile> files, @Nullable ZoneId zone, PrintWriter err) throws IOException {
    this.files = files;
    this.err = err;
    this.table = new PixelsFiles(files, zone);
    for (Column column : table.schema().columns()) {
      table.checkZone(column.name());
    }
    // No format can be written with vectors, and all take arrays.
    this.schema =
        Schema.of(
            table.schema().columns().stream()
                .map(column ->
                    column.type().kind() == Type.Kind.VECTOR
                        ? Column.of(column.name(), Type.DOUBLE_ARRAY)
                        : column)
                .toList());
  }

  /** Commits the file, and returns its number of rows. */
  long to(FileFormat format, NewFile file, WriteOptions options, @Nullable String codec)
      throws IOException {
    if (format == FileFormat.PIXELS) {
      try (PixelsWriter writer = PixelsWriter.create(file, schema, options)) {
        copy(format, writer::write);
        writer.commit();
        return writer.rowCount();
      }
    }
    long rows;
    Writer text = new BufferedWriter(new OutputStreamWriter(file.stream(), UTF_8), 64 << 10);
    try (BatchSink sink =
        switch (format) {
          case PARQUET -> new ParquetSink(file.stream(), schema, codec);
          case ORC -> new OrcSink(file.stream(), schema, codec);
          case JSONL -> new JsonLines(text, schema);
          default -> new DelimitedLines(text, schema, format.style());
        }) {
      rows = copy(format, sink);
    }
    if (format.isText()) {
      text.flush();
    }
    file.commit();
    return rows;
  }

  private long copy(FileFormat format, BatchSink sink) throws IOException {
    long rows = 0;
    try (Progress progress = new Progress(err, "Converting", SourceFile.totalLength(files))) {
      for (SourceFile file : files) {
        DoubleConsumer step = progress.step(file.length());
        long rowsBefore = rows;
        try (PixelsReader reader = PixelsReader.open(file.open())) {
          BatchReader batches = reader.batches(table.as(schema, reader, Scan.ALL));
          for (Batch batch = batches.newBatch(); batches.next(batch); ) {
            if (format.isText()) {
              Utf8Check.require(file, schema, batch);
            }
            sink.write(batch);
            rows += batch.size();
            step.accept((double) (rows - rowsBefore) / (double) reader.rowCount());
          }
        }
      }
    }
    return rows;
  }
}
