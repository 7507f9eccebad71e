package io.pixelsdb.pixels.hive.values;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleArrayVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/**
 * A batch of the core over one of Hive's. Numbers and the slices of text are decoded straight into
 * Hive's arrays; only timestamps, arrays, and decimals that are not DECIMAL_64 are copied.
 */
public final class BatchBridge {
  private final VectorizedRowBatch target;
  private final int[] positions;
  private final @Nullable ColumnVector[] columns;
  private final Batch batch;

  /** Column i of the schema goes to column {@code positions.get(i)} of the target. */
  public BatchBridge(Schema schema, List<Integer> positions, VectorizedRowBatch target) {
    this.target = target;
    this.positions = positions.stream().mapToInt(Integer::intValue).toArray();
    this.columns =
        positions.stream().map(position -> target.cols[position]).toArray(ColumnVector[]::new);
    int capacity = target.getMaxSize();
    this.batch =
        new Batch(
            capacity,
            IntStream.range(0, columns.length)
                .mapToObj(i -> wrap(schema.type(i), columns[i], capacity))
                .collect(toList()));
  }

  private static Vector wrap(Type type, @Nullable ColumnVector column, int capacity) {
    if (column instanceof LongColumnVector) {
      return new LongVector(type, column.isNull, ((LongColumnVector) column).vector);
    } else if (column instanceof DoubleColumnVector) {
      return new DoubleVector(type, column.isNull, ((DoubleColumnVector) column).vector);
    } else if (column instanceof BytesColumnVector) {
      return new BytesVector(
          type,
          column.isNull,
          ((BytesColumnVector) column).start,
          ((BytesColumnVector) column).length);
    }
    return Vector.allocate(type, capacity);
  }

  public Batch batch() {
    return batch;
  }

  /** Whether Hive's batch still has the vectors that this bridge was built on. */
  public boolean wraps(VectorizedRowBatch other) {
    for (int i = 0; i < positions.length; i++) {
      if (other.cols[positions[i]] != columns[i]) {
        return false;
      }
    }
    return other == target;
  }

  /** Completes Hive's batch, whose vectors were reset, after {@link #batch} was filled. */
  public void publish() {
    target.size = batch.size();
    for (int i = 0; i < columns.length; i++) {
      ColumnVector column = columns[i];
      if (column != null) {
        publish(batch.vector(i), column, batch.size());
      }
    }
  }

  private static void publish(Vector source, ColumnVector column, int count) {
    column.noNulls = !source.mayHaveNulls();
    if (column instanceof BytesColumnVector) {
      Arrays.fill(((BytesColumnVector) column).vector, 0, count, ((BytesVector) source).data());
    } else if (column instanceof LongColumnVector || column instanceof DoubleColumnVector) {
      if (source.type().kind() == Type.Kind.DATE) {
        Temporals.HIVE.adjustDays(((LongColumnVector) column).vector, column.isNull, count);
      }
    } else {
      copy(source, column, count);
    }
  }

  private static void copy(Vector source, ColumnVector column, int count) {
    if (source.mayHaveNulls()) {
      System.arraycopy(source.writableNulls(), 0, column.isNull, 0, count);
    }
    if (column instanceof TimestampColumnVector) {
      Temporals.HIVE.fill((TimestampColumnVector) column, (LongVector) source, count);
    } else if (column instanceof DecimalColumnVector) {
      HiveDecimalWritable[] decimals = ((DecimalColumnVector) column).vector;
      for (int row = 0; row < count; row++) {
        if (!source.isNull(row)) {
          Decimals.set(decimals[row], source, row);
        }
      }
    } else {
      copyArrays((DoubleArrayVector) source, (ListColumnVector) column, count);
    }
  }

  private static void copyArrays(DoubleArrayVector source, ListColumnVector lists, int count) {
    lists.childCount = count * source.dimension();
    lists.child.ensureSize(lists.childCount, false);
    System.arraycopy(
        source.elements(), 0, ((DoubleColumnVector) lists.child).vector, 0, lists.childCount);
    for (int row = 0; row < count; row++) {
      lists.offsets[row] = (long) row * source.dimension();
      lists.lengths[row] = source.isNull(row) ? 0 : source.dimension();
    }
  }
}
