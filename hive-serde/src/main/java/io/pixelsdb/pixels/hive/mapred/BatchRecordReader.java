package io.pixelsdb.pixels.hive.mapred;

import io.pixelsdb.pixels.hive.job.SliceReader;
import io.pixelsdb.pixels.hive.values.BatchBridge;
import io.pixelsdb.pixels.hive.values.WideBatches;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Fills Hive's batches. Hive may hand it one that another reader made, for another partition. */
final class BatchRecordReader extends SliceRecordReader<VectorizedRowBatch> {
  private final SliceReader slice;
  private final VectorizedRowBatchCtx context;
  private final Object[] partitionValues;
  private @Nullable BatchBridge bridge;

  BatchRecordReader(SliceReader slice, FileSplit split, JobConf job) throws IOException {
    super(slice, split);
    this.slice = slice;
    this.context = Utilities.getVectorizedRowBatchCtx(job);
    this.partitionValues = new Object[context.getPartitionColumnCount()];
    if (partitionValues.length > 0) {
      VectorizedRowBatchCtx.getPartitionValues(context, job, split, partitionValues);
    }
  }

  @Override
  public VectorizedRowBatch createValue() {
    return WideBatches.shorten(context.createVectorizedRowBatch(), slice.positions());
  }

  @Override
  public boolean next(NullWritable key, VectorizedRowBatch batch) throws IOException {
    int partitionsStart = context.getDataColumnCount();
    for (int i = 0; i < batch.cols.length; i++) {
      if (batch.cols[i] != null && i < partitionsStart) {
        WideBatches.reset(batch.cols[i]);
      } else if (batch.cols[i] != null && i >= partitionsStart + partitionValues.length) {
        batch.cols[i].reset();
      }
    }
    if (bridge == null || !bridge.wraps(batch)) {
      bridge =
          new BatchBridge(
              slice.schema(), slice.positions(), batch, context.getRowColumnTypeInfos());
      context.addPartitionColsToBatch(batch, partitionValues);
    }
    batch.selectedInUse = false;
    batch.size = 0;
    if (!slice.next(bridge.batch())) {
      return false;
    }
    bridge.publish();
    return true;
  }
}
