package io.pixelsdb.pixels.cli.convert.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.cli.text.ValueText;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/** Writes an ORC file, in the proleptic Gregorian calendar. */
public final class OrcSink implements BatchSink {
  /** Even an empty dictionary takes over 100 KB. */
  private static final int MAX_DICTIONARIES = 1024;

  private final ColumnTree tree;
  private final Writer writer;
  private final VectorizedRowBatch rows;

  /** Takes a codec as {@code pixels.compression} names it, or null for zstd. */
  public OrcSink(OutputStream out, Schema schema, @Nullable String codec) throws IOException {
    TypeDescription type = OrcSchemas.toOrc(Type.struct(schema));
    Configuration conf = new Configuration(false);
    // By default it takes 5,000 rows, however large, before it looks at its memory.
    OrcConf.ROWS_BETWEEN_CHECKS.setLong(conf, 1);
    if (schema.tree().size() > MAX_DICTIONARIES) {
      OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(conf, 0);
    }
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(conf)
            .setSchema(type)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true)
            .blockPadding(false)
            .compress(
                codec == null
                    ? CompressionKind.ZSTD
                    : CompressionKind.valueOf(codec.toUpperCase(Locale.ROOT)));
    // With a physical writer, the file system and the path go unused.
    options
        .fileSystem(new RawLocalFileSystem())
        .physicalWriter(
            new PhysicalFsWriter(
                new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
    this.tree = schema.tree();
    this.writer = OrcFile.createWriter(new org.apache.hadoop.fs.Path("output"), options);
    // Its vectors grow to the size of the batches.
    this.rows = type.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
  }

  @Override
  public void write(Batch batch) throws IOException {
    rows.reset();
    rows.size = batch.size();
    for (int i = 0; i < batch.columnCount(); i++) {
      fill(i, batch.vector(i), batch.size(), rows.cols[i]);
    }
    writer.addRowBatch(rows);
  }

  private void fill(int node, Vector source, int count, ColumnVector target) {
    target.ensureSize(count, false);
    target.noNulls = !source.mayHaveNulls();
    System.arraycopy(source.nulls(), 0, target.isNull, 0, count);
    if (target instanceof DateColumnVector dates) {
      dates.setUsingProlepticCalendar(true);
    } else if (target instanceof TimestampColumnVector times) {
      times.setUsingProlepticCalendar(true);
      times.setIsUTC(true);
    }

    if (source instanceof NestedVector nested) {
      fillNested(node, nested, count, target);
    } else if (target instanceof LongColumnVector longs) {
      System.arraycopy(((LongVector) source).values(), 0, longs.vector, 0, count);
    } else if (target instanceof DoubleColumnVector doubles) {
      System.arraycopy(((DoubleVector) source).values(), 0, doubles.vector, 0, count);
    } else {
      for (int row = 0; row < count; row++) {
        if (!source.isNull(row)) {
          set(node, source, row, target);
        }
      }
    }
  }

  private void fillNested(int node, NestedVector source, int count, ColumnVector target) {
    for (int row = 0; target instanceof MultiValuedColumnVector collection && row < count; row++) {
      collection.offsets[row] = source.childRow(row);
      collection.lengths[row] = (long) source.childRow(row + 1) - source.childRow(row);
      collection.childCount = source.childRow(count);
    }
    ColumnVector[] children = children(target);
    for (int i = 0; i < children.length; i++) {
      fill(tree.child(node, i), source.child(i), source.childRow(count), children[i]);
    }
  }

  private void set(int node, Vector source, int row, ColumnVector target) {
    if (source instanceof BytesVector bytes) {
      ((BytesColumnVector) target)
          .setRef(row, bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
    } else if (source instanceof WideDecimalVector wide) {
      ((DecimalColumnVector) target).vector[row].set(HiveDecimal.create(wide.decimal(row)));
    } else if (target instanceof TimestampColumnVector times) {
      long micros = ((LongVector) source).values()[row];
      if (micros >= -999_000 && micros < 0) {
        throw new IllegalArgumentException(
            "Column '%s' has %s. ORC reads the last second of 1969 back as the first of 1970"
                .formatted(tree.path(node), source.get(row)));
      }
      times.time[row] = Math.floorDiv(micros, 1000);
      times.nanos[row] = (int) (Math.floorMod(micros, 1_000_000L) * 1000);
    } else {
      byte[] text = ValueText.of(requireNonNull(source.get(row))).getBytes(UTF_8);
      ((BytesColumnVector) target).setRef(row, text, 0, text.length);
    }
  }

  static ColumnVector[] children(ColumnVector nested) {
    if (nested instanceof ListColumnVector list) {
      return new ColumnVector[] {list.child};
    }
    return nested instanceof MapColumnVector map
        ? new ColumnVector[] {map.keys, map.values}
        : ((StructColumnVector) nested).fields;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
