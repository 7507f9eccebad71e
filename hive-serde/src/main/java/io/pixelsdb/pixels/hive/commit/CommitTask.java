package io.pixelsdb.pixels.hive.commit;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.MoveTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ExplainConfiguration.AnalyzeState;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.apache.hadoop.hive.ql.plan.MoveWork;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** Commits an insert's files, and leaves to Hive's move only its work in the metastore. */
final class CommitTask extends Task<MoveWork> {
  private static final long serialVersionUID = 1;

  /** Takes over the move's parents. Their lists of children are the caller's to change. */
  static CommitTask before(MoveTask move) {
    CommitTask commit = new CommitTask();
    commit.setId(move.getId() + "-commit");
    commit.setWork(move.getWork());
    commit.setParentTasks(move.getParentTasks());
    move.setParentTasks(null);
    commit.addDependentTask(move);
    return commit;
  }

  @Override
  public int execute() {
    // EXPLAIN ANALYZE runs the plan, but must change no table.
    if (context.getExplainAnalyze() == AnalyzeState.RUNNING) {
      return 0;
    }
    LoadTableDesc load = work.getLoadTableWork();
    try {
      if (!InsertCommit.tryToRun(getHive(), load, conf)) {
        return 0;
      }
    } catch (IOException | HiveException e) {
      setException(e);
      return 1;
    }
    // The statistics still learn from this whether to start anew.
    load.setInsertOverwrite(load.getReplace());
    load.setLoadFileType(LoadTableDesc.LoadFileType.IGNORE);
    return 0;
  }

  @Override
  public StageType getType() {
    return StageType.MOVE;
  }

  @Override
  public String getName() {
    return "PIXELS_COMMIT";
  }
}
