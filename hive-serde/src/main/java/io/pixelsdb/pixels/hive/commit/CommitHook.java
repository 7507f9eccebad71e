package io.pixelsdb.pixels.hive.commit;

import io.pixelsdb.pixels.format.internal.table.UnfinishedTables;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.hive.mapred.PixelsOutputFormat;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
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
 * Makes each move of an insert into a Pixels table a {@link CommittingMove}, and refuses a query of
 * a table that is still being created.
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
    // The undoing of a LOAD DATA would delete the user's files, and a prepared statement's plan is
    // used again. Replication needs Hive's own move.
    if (operation == HiveOperation.QUERY
        && !query.getConf().getBoolean("hive.repl.cm.enabled", false)) {
      Set<Task<?>> tasks = Collections.newSetFromMap(new IdentityHashMap<>());
      collect(query.getQueryPlan().getRootTasks(), tasks);
      for (Task<?> task : tasks) {
        if (task instanceof MoveTask && canCommit((MoveTask) task, query.getConf())) {
          ((MoveTask) task).setWork(new CommittingMove((MoveTask) task));
        }
      }
    }
  }

  private static void collect(@Nullable List<Task<?>> tasks, Set<Task<?>> found) {
    for (Task<?> task : tasks == null ? Collections.<Task<?>>emptyList() : tasks) {
      if (found.add(task)) {
        collect(task.getChildTasks(), found);
        // Of a conditional task, these are its branches.
        collect(task.getDependentTasks(), found);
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
