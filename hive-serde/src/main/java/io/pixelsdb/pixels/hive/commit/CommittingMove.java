package io.pixelsdb.pixels.hive.commit;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.MoveTask;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.apache.hadoop.hive.ql.plan.MoveWork;

/**
 * The work of a move that first commits the insert's files, and leaves to Hive only the metastore.
 * The task stays the same object, since plans refer to it from more places than its parents.
 */
final class CommittingMove extends MoveWork {
  private static final long serialVersionUID = 1;

  private final transient MoveTask task;

  CommittingMove(MoveTask task) {
    super(task.getWork());
    this.task = task;
  }

  /**
   * The task asks this just before it loads the table: within its lock, and never under EXPLAIN
   * ANALYZE. No other call to its work comes at that point.
   */
  @Override
  public boolean getCheckFileFormat() {
    LoadTableDesc load = getLoadTableWork();
    if (task.started() && load.getLoadFileType() != LoadTableDesc.LoadFileType.IGNORE) {
      commit(load);
    }
    return super.getCheckFileFormat();
  }

  private void commit(LoadTableDesc load) {
    try {
      if (InsertCommit.tryToRun(Hive.get(task.getConf()), load, task.getConf())) {
        // The statistics still learn from this whether to start anew.
        load.setInsertOverwrite(load.getReplace());
        load.setLoadFileType(LoadTableDesc.LoadFileType.IGNORE);
      }
    } catch (IOException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}
