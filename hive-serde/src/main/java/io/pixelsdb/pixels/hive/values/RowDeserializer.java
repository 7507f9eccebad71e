package io.pixelsdb.pixels.hive.values;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.job.SliceReader;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Shows rows to Hive as a list of writables. The list and the writables are reused. */
public final class RowDeserializer {

  /** A writable never shrinks, and each place of an array has one. So long values get their own. */
  private static final int MAX_REUSED_BYTES = 16 << 10;

  private final Converter[] converters;
  private final long fixedBytes;
  private final @Nullable Object[] fields;
  private final List<@Nullable Object> row;

  // What the current reader reads.
  private @Nullable SliceReader source;
  private int[] positions = {};

  public RowDeserializer(Schema schema, ZoneId zone) {
    this.converters =
        schema.columns().stream()
            .map(column -> converter(column.type(), zone))
            .toArray(Converter[]::new);
    this.fixedBytes =
        schema.columns().stream().mapToLong(column -> RawDataSize.of(column.type())).sum();
    this.fields = new Object[converters.length];
    this.row = Arrays.asList(fields);
  }

  public List<@Nullable Object> deserialize(PixelsRow from) {
    SliceReader reader = requireNonNull(from.source(), "the row is not from a Pixels input format");
    if (reader != source) {
      source = reader;
      positions =
          reader.positions().stream()
              .mapToInt(Integer::intValue)
              .filter(position -> position < fields.length)
              .toArray();
      Arrays.fill(fields, null);
    }
    int index = from.rowInBatch();
    for (int position : positions) {
      Vector vector = requireNonNull(reader.vector(position));
      fields[position] = converters[position].convertOrNull(vector, index);
    }
    return row;
  }

  /** The size of a whole row in Hive's memory, though only some of its columns may be read. */
  public long estimatedBytes(PixelsRow from) {
    SliceReader reader = from.source();
    return fixedBytes + (reader == null ? 0 : (long) reader.storedBytesPerRow());
  }

  private static Converter converter(Type type, ZoneId zone) {
    switch (type.kind()) {
      case BOOLEAN:
        return reusing(
            new BooleanWritable(), (target, vector, row) -> target.set(longAt(vector, row) != 0));
      case TINYINT:
        return reusing(
            new ByteWritable(), (target, vector, row) -> target.set((byte) longAt(vector, row)));
      case SMALLINT:
        return reusing(
            new ShortWritable(), (target, vector, row) -> target.set((short) longAt(vector, row)));
      case INT:
        return reusing(
            new IntWritable(), (target, vector, row) -> target.set((int) longAt(vector, row)));
      case BIGINT:
        return reusing(
            new LongWritable(), (target, vector, row) -> target.set(longAt(vector, row)));
      case FLOAT:
        return reusing(
            new FloatWritable(),
            (target, vector, row) -> target.set((float) ((DoubleVector) vector).values()[row]));
      case DOUBLE:
        return reusing(
            new DoubleWritable(),
            (target, vector, row) -> target.set(((DoubleVector) vector).values()[row]));
      case DECIMAL:
        return reusing(new HiveDecimalWritable(), Decimals::set);
      case STRING:
        return reusingIfShort(Text::new, RowDeserializer::setText);
      case VARCHAR:
        return reusingIfShort(
            HiveVarcharWritable::new,
            (target, vector, row) -> setText(target.getTextValue(), vector, row));
      case CHAR:
        return reusing(
            new HiveCharWritable(),
            (target, vector, row) -> target.set((String) vector.get(row), type.length()));
      case BINARY:
        return reusingIfShort(
            BytesWritable::new,
            (target, vector, row) -> {
              BytesVector slices = (BytesVector) vector;
              target.set(slices.data(), slices.starts()[row], slices.lengths()[row]);
            });
      case ARRAY:
      case MAP:
      case STRUCT:
        return NestedConverters.of(type, child -> converter(child, zone));
      default:
        LongFunction<Writable> writables = Temporals.HIVE.writables(type, zone);
        return (vector, row) -> writables.apply(longAt(vector, row));
    }
  }

  @FunctionalInterface
  private interface Setter<W> {
    void set(W target, Vector vector, int row);
  }

  private static <W> Converter reusing(W writable, Setter<W> setter) {
    return (vector, row) -> {
      setter.set(writable, vector, row);
      return writable;
    };
  }

  private static <W> Converter reusingIfShort(Supplier<W> writables, Setter<W> setter) {
    W reused = writables.get();
    return (vector, row) -> {
      W writable =
          ((BytesVector) vector).lengths()[row] > MAX_REUSED_BYTES ? writables.get() : reused;
      setter.set(writable, vector, row);
      return writable;
    };
  }

  private static long longAt(Vector vector, int row) {
    return ((LongVector) vector).values()[row];
  }

  private static void setText(Text target, Vector vector, int row) {
    BytesVector slices = (BytesVector) vector;
    target.set(slices.data(), slices.starts()[row], slices.lengths()[row]);
  }
}
