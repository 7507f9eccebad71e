package io.pixelsdb.pixels.hive.commit;

import io.pixelsdb.pixels.format.internal.table.UnfinishedTables;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.hive.mapred.PixelsOutputFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ConditionalTask;
import org.apache.hadoop.hive.ql.exec.MoveTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.HiveOperation;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link CommitTask} before each move of an insert into a Pixels table, and refuses a query
 * of a table that is still being created.
 */
public final class CommitHook implements ExecuteWithHookContext {
  @Override
  public void run(HookContext query) {
    HiveOperation operation = query.getQueryPlan().getOperation();
    if (operation == HiveOperation.QUERY || operation == HiveOperation.CREATETABLE_AS_SELECT) {
      // A scan would notice too, but a table without partitions is not scanned.
      for (ReadEntity input : query.getInputs()) {
        Table table = input.getTable();
        if (table != null) {
          UnfinishedTables.check(table.getFullyQualifiedName(), table::getProperty);
        }
      }
    }
    // The undoing of a LOAD DATA would delete the user's files. Replication needs Hive's own move.
    if (operation == HiveOperation.QUERY
        && !query.getConf().getBoolean("hive.repl.cm.enabled", false)) {
      rewrite(query.getQueryPlan().getRootTasks(), new IdentityHashMap<>(), query.getConf());
    }
  }

  /**
   * @param rewritten for each task that was visited, the one that takes its place
   */
  private static void rewrite(
      @Nullable List<Task<?>> tasks, Map<Task<?>, Task<?>> rewritten, Configuration conf) {
    for (int i = 0; tasks != null && i < tasks.size(); i++) {
      Task<?> task = tasks.get(i);
      if (task instanceof CommitTask) {
        continue;
      } else if (!rewritten.containsKey(task)) {
        boolean commits = task instanceof MoveTask && canCommit((MoveTask) task, conf);
        rewritten.put(task, commits ? CommitTask.before((MoveTask) task) : task);
        rewrite(task.getChildTasks(), rewritten, conf);
        rewrite(task.getBackupChildrenTasks(), rewritten, conf);
        if (task instanceof ConditionalTask) {
          rewrite(((ConditionalTask) task).getListTasks(), rewritten, conf);
        }
      }
      if (rewritten.get(task) instanceof CommitTask) {
        tasks.set(i, rewritten.get(task));
      }
    }
  }

  private static boolean canCommit(MoveTask move, Configuration conf) {
    LoadTableDesc load = move.getWork().getLoadTableWork();
    if (load == null
        || !PixelsOutputFormat.class
            .getName()
            .equals(load.getTable().getOutputFileFormatClassName())) {
      return false;
    }
    SettingSource table = load.getTable().getProperties()::getProperty;
    // Transactions commit by themselves. Hive looks for skewed values' directories in its move.
    return Settings.HIVE_COMMIT.get(table.orElse(conf::get))
        && !AcidUtils.isTablePropertyTransactional(load.getTable().getProperties())
        && (load.getLbCtx() == null || !load.getLbCtx().isSkewedStoredAsDir());
  }
}
