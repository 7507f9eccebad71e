package io.pixelsdb.pixels.hive.values;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * A batch of the core over one of Hive's. Numbers and the slices of text are decoded straight into
 * Hive's arrays; only timestamps, nested values, and decimals that are not DECIMAL_64 are copied.
 */
public final class BatchBridge {
  private final VectorizedRowBatch target;
  private final int[] positions;
  private final @Nullable ColumnVector[] columns;
  private final VectorCopier[] copiers;
  private final Batch batch;

  /**
   * Column i of the schema goes to column {@code positions.get(i)} of the target, whose types are
   * given.
   */
  public BatchBridge(
      Schema schema, List<Integer> positions, VectorizedRowBatch target, TypeInfo[] types) {
    this.target = target;
    this.copiers =
        IntStream.range(0, schema.size())
            .mapToObj(i -> new VectorCopier(schema.type(i), types[positions.get(i)]))
            .toArray(VectorCopier[]::new);
    this.positions = positions.stream().mapToInt(Integer::intValue).toArray();
    this.columns =
        positions.stream().map(position -> target.cols[position]).toArray(ColumnVector[]::new);
    int capacity =
        Arrays.stream(columns)
            .filter(Objects::nonNull)
            .mapToInt(column -> column.isNull.length)
            .reduce(target.getMaxSize(), Math::min);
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
  @SuppressWarnings("ReferenceEquality")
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
      if (column instanceof LongColumnVector
          || column instanceof DoubleColumnVector
          || column instanceof BytesColumnVector) {
        VectorCopier.complete(batch.vector(i), column, batch.size());
      } else if (column != null) {
        copiers[i].copy(batch.vector(i), column, batch.size());
      }
    }
  }
}
