package io.pixelsdb.pixels.hive.commit;

import java.io.IOException;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.MoveTask;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.DeferredWorkContext;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.apache.hadoop.hive.ql.plan.MoveWork;

/**
 * The work of a move that first commits the insert's files, and leaves to Hive only the metastore.
 * The task stays the same object, since plans refer to it from more places than its parents.
 */
final class CommittingMove extends MoveWork {
  private static final long serialVersionUID = 1;

  private final transient HiveConf conf;

  private CommittingMove(MoveWork original, HiveConf conf) {
    super(original);
    this.conf = conf;
  }

  static void installIn(MoveTask move, HiveConf conf) {
    move.setWork(new CommittingMove(move.getWork(), conf));
    // Any context will do to have the method below called.
    move.setDeferredWorkContext(
        new DeferredWorkContext(false, null, null, 0, null, null, null, false));
  }

  /** The first thing that the task does. */
  @Override
  public void initializeFromDeferredContext(DeferredWorkContext unused) throws HiveException {
    LoadTableDesc load = getLoadTableWork();
    try {
      if (InsertCommit.tryToRun(Hive.get(conf), load, conf)) {
        // The statistics still learn from this whether to start anew.
        load.setInsertOverwrite(load.getReplace());
        load.setLoadFileType(LoadTableDesc.LoadFileType.IGNORE);
      }
    } catch (IOException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }
}
