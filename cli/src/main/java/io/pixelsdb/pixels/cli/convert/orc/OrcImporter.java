package io.pixelsdb.pixels.cli.convert.orc;

import io.pixelsdb.pixels.cli.convert.TypedImporter;
import io.pixelsdb.pixels.cli.files.Locations;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.text.Timestamps;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import java.io.IOException;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** Reads ORC files, one stripe at a time. */
public final class OrcImporter extends TypedImporter {
  private static final int BATCH_BYTES = 16 << 20;

  private final boolean truncatesNanos;
  private final Configuration conf = Locations.configuration();

  public OrcImporter(boolean truncatesNanos) {
    this.truncatesNanos = truncatesNanos;
  }

  @Override
  protected Schema schemaOf(SourceFile file) throws IOException {
    try (Reader reader = open(file)) {
      return OrcSchemas.fromOrc(reader.getSchema());
    }
  }

  @Override
  protected void copyRows(
      SourceFile file, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException {
    ColumnTree tree = schema.tree();
    try (Reader reader = open(file);
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch =
          reader
              .getSchema()
              .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batchRows(reader));
      RowEncoder<Integer> encoder =
          (row, columns) -> {
            for (int i = 0; i < columns.length; i++) {
              add(tree, i, batch.cols[i], row, columns[i]);
            }
          };
      while (rows.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          writer.write(row, encoder);
        }
        progress.accept(rows.getProgress());
      }
    }
  }

  /** ORC copies the text of a batch, so large rows come a few at a time. */
  private static int batchRows(Reader reader) {
    long rowBytes = reader.getRawDataSize() / Math.max(1, reader.getNumberOfRows());
    return (int)
        Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, BATCH_BYTES / Math.max(1, rowBytes)));
  }

  private Reader open(SourceFile file) throws IOException {
    Reader reader =
        OrcFile.createReader(
            Locations.hadoop(file.name()),
            OrcFile.readerOptions(conf)
                .maxLength(file.length())
                .useUTCTimestamp(true)
                .convertToProlepticGregorian(true));
    // Of the writers that name no calendar, only Java's used the Julian one before 1582.
    OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
        conf,
        reader.getWriterVersion().getWriterImplementation()
            != OrcFile.WriterImplementation.ORC_JAVA);
    return reader;
  }

  private void add(ColumnTree tree, int node, ColumnVector vector, int row, ColumnWriter out) {
    int at = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[at]) {
      out.addNull();
    } else if (vector instanceof LongColumnVector longs) {
      out.addLong(longs.vector[at]);
    } else if (vector instanceof BytesColumnVector bytes) {
      out.addBytes(
          bytes.length[at] == 0 ? new byte[0] : bytes.vector[at],
          bytes.length[at] == 0 ? 0 : bytes.start[at],
          bytes.length[at]);
    } else if (vector instanceof DoubleColumnVector doubles) {
      out.addDouble(doubles.vector[at]);
    } else if (vector instanceof DecimalColumnVector decimals) {
      out.addObject(decimals.vector[at].getHiveDecimal().bigDecimalValue());
    } else if (vector instanceof TimestampColumnVector times) {
      // The milliseconds include those of the nanoseconds, which Arrow makes negative before 1970.
      long seconds = Math.floorDiv(times.time[at] - times.nanos[at] / 1_000_000, 1000);
      try {
        out.addLong(Timestamps.micros(seconds, times.nanos[at], truncatesNanos));
      } catch (IllegalArgumentException e) {
        throw inColumn(tree.path(node), e);
      }
    } else if (vector instanceof StructColumnVector struct) {
      out.addStruct();
      for (int i = 0; i < struct.fields.length; i++) {
        add(tree, tree.child(node, i), struct.fields[i], row, out.child(i));
      }
    } else {
      MultiValuedColumnVector collection = (MultiValuedColumnVector) vector;
      ColumnVector[] children = OrcSink.children(collection);
      int length = (int) collection.lengths[at];
      out.addCollection(length);
      for (int i = 0; i < children.length; i++) {
        for (int element = 0; element < length; element++) {
          add(
              tree,
              tree.child(node, i),
              children[i],
              (int) collection.offsets[at] + element,
              out.child(i));
        }
      }
    }
  }
}
