package io.pixelsdb.pixels.spark.scan;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.spark.values.VectorView;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Gives Spark the batches of one range of one file. */
final class ColumnarFileReader implements PartitionReader<ColumnarBatch> {
  private final PixelsReader file;
  private final BatchReader batches;
  private final FileScanSpec spec;
  private final PartitionedFile range;
  private final VectorView[] views;

  // Made on first use, since a task may hold many readers that wait for their turn.
  private @Nullable Batch batch;
  private @Nullable ColumnarBatch columnarBatch;

  ColumnarFileReader(PixelsReader file, FileScanSpec spec, PartitionedFile range)
      throws IOException {
    this.file = file;
    this.spec = spec;
    this.range = range;
    this.batches = file.batches(spec.scan().inRange(range.start(), range.length()));
    this.views = new VectorView[batches.schema().size()];
  }

  private ColumnarBatch viewOf(Batch batch) {
    Arrays.setAll(
        views, i -> new VectorView(batch.vector(i), spec.dataColumns().fields()[i].dataType()));

    StructField[] partitionFields = spec.partitionColumns().fields();
    ColumnVector[] columns =
        Arrays.copyOf(views, views.length + partitionFields.length, ColumnVector[].class);
    for (int i = 0; i < partitionFields.length; i++) {
      ConstantColumnVector constant =
          new ConstantColumnVector(batch.capacity(), partitionFields[i].dataType());
      ColumnVectorUtils.populate(constant, range.partitionValues(), i);
      columns[views.length + i] = constant;
    }
    return new ColumnarBatch(columns);
  }

  @Override
  public boolean next() throws IOException {
    ColumnarBatch shown = get();
    boolean found = batches.next(requireNonNull(batch));
    for (VectorView view : views) {
      view.refresh(batch.size());
    }
    shown.setNumRows(batch.size());
    return found;
  }

  @Override
  public ColumnarBatch get() {
    if (columnarBatch == null) {
      batch = batches.newBatch();
      columnarBatch = viewOf(batch);
    }
    return columnarBatch;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
