package io.pixelsdb.pixels.spark.scan;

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

/** Gives Spark the batches of one range of one file. */
final class ColumnarFileReader implements PartitionReader<ColumnarBatch> {
  private final PixelsReader file;
  private final BatchReader batches;
  private final Batch batch;
  private final VectorView[] views;
  private final ColumnarBatch columnarBatch;

  ColumnarFileReader(PixelsReader file, FileScanSpec spec, PartitionedFile range)
      throws IOException {
    this.file = file;
    this.batches = file.batches(spec.scan().inRange(range.start(), range.length()));
    this.batch = batches.newBatch();
    this.views = new VectorView[batch.columnCount()];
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
    this.columnarBatch = new ColumnarBatch(columns);
  }

  @Override
  public boolean next() throws IOException {
    boolean found = batches.next(batch);
    for (VectorView view : views) {
      view.refresh(batch.size());
    }
    columnarBatch.setNumRows(batch.size());
    return found;
  }

  @Override
  public ColumnarBatch get() {
    return columnarBatch;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
