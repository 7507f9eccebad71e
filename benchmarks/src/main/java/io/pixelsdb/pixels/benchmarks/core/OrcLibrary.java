package io.pixelsdb.pixels.benchmarks.core;

import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Vectorized batches, with decimals as longs and without Hadoop's ".crc" files. */
final class OrcLibrary implements Library {
  private final Configuration conf = new Configuration();

  private FileSystem rawFiles() throws IOException {
    return FileSystem.getLocal(conf).getRawFileSystem();
  }

  @Override
  public void write(MemoryTable table, Path file) throws IOException {
    TypeDescription schema = TypeDescription.createStruct();
    table
        .schema()
        .columns()
        .forEach(column ->
            schema.addField(
                column.name(),
                TypeDescription.fromString(
                    column.type().isTimestamp()
                        ? "timestamp with local time zone"
                        : column.type().toString())));
    VectorizedRowBatch target = schema.createRowBatchV2();
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(conf)
            .setSchema(schema)
            .compress(CompressionKind.NONE)
            .fileSystem(rawFiles());
    try (Writer writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
      for (Batch batch : table.batches()) {
        for (int i = 0; i < batch.columnCount(); i++) {
          lend(batch.vector(i), target.cols[i], batch.size());
        }
        target.size = batch.size();
        writer.addRowBatch(target);
      }
    }
  }

  /** Points ORC's vector at our arrays, so that it pays for no copy. */
  private static void lend(Vector from, ColumnVector to, int count) {
    to.noNulls = !from.mayHaveNulls();
    to.isNull = to.noNulls ? new boolean[count] : from.nulls();
    if (to instanceof LongColumnVector numbers) {
      numbers.vector = ((LongVector) from).values();
    } else if (to instanceof DoubleColumnVector numbers) {
      numbers.vector = ((DoubleVector) from).values();
    } else if (to instanceof BytesColumnVector text) {
      Arrays.fill(text.vector, ((BytesVector) from).data());
      text.start = ((BytesVector) from).starts();
      text.length = ((BytesVector) from).lengths();
    } else if (to instanceof TimestampColumnVector times) {
      long[] micros = ((LongVector) from).values();
      for (int i = 0; i < count; i++) {
        times.time[i] = micros[i] / 1000;
        times.nanos[i] = (int) (micros[i] % 1_000_000) * 1000;
      }
    }
  }

  @Override
  public long decode(Path file) throws IOException {
    try (Reader reader =
            OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.readerOptions(conf).filesystem(rawFiles()));
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatchV2();
      long sum = 0;
      while (rows.nextBatch(batch)) {
        for (ColumnVector column : batch.cols) {
          sum +=
              column.isRepeating ? checksum(column, 1) * batch.size : checksum(column, batch.size);
        }
      }
      return sum;
    }
  }

  private static long checksum(ColumnVector column, int count) {
    boolean[] nulls = column.noNulls ? null : column.isNull;
    if (column instanceof LongColumnVector numbers) {
      return Checksums.of(numbers.vector, nulls, count);
    } else if (column instanceof DoubleColumnVector numbers) {
      return Checksums.of(numbers.vector, nulls, count);
    } else if (column instanceof BytesColumnVector text) {
      return Checksums.of(text.length, nulls, count);
    }
    TimestampColumnVector times = (TimestampColumnVector) column;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += nulls != null && nulls[i] ? 0 : times.time[i] * 1000 + times.nanos[i] / 1000 % 1000;
    }
    return sum;
  }
}
