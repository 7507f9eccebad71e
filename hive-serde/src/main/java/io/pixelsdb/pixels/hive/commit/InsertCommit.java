package io.pixelsdb.pixels.hive.commit;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.format.internal.table.StagingArea;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.hive.plan.OutputNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;

/** Ends an insert by a {@link Publication}, with the result that Hive's own move would have. */
final class InsertCommit {
  private final InsertTargets targets;
  private final boolean overwrites;
  private final HiveConf conf;
  private final IdentityHashMap<Partition, List<String>> newNames = new IdentityHashMap<>();

  private InsertCommit(InsertTargets targets, boolean overwrites, HiveConf conf) {
    this.targets = targets;
    this.overwrites = overwrites;
    this.conf = conf;
  }

  /** Returns false, and changes nothing, if a partition has another format. */
  static boolean tryToRun(Hive hive, LoadTableDesc load, HiveConf conf)
      throws HiveException, IOException {
    InsertTargets targets = new InsertTargets(hive, load, conf);
    if (!targets.areAllPixels()) {
      return false;
    }
    if (!targets.partitions.isEmpty()) {
      InsertCommit commit = new InsertCommit(targets, load.getReplace(), conf);
      commit.publish();
      try {
        commit.emptyOutputs();
        commit.tellListeners(hive);
      } catch (IOException | HiveException e) {
        // If the insert failed now, its caller would run it again.
        Logger.getLogger(InsertCommit.class.getName())
            .log(
                Level.WARNING,
                "The insert into "
                    + targets.table.getFullyQualifiedName()
                    + " has committed, but did not end cleanly",
                e);
      }
    }
    return true;
  }

  private void publish() throws IOException {
    Iterator<List<FileStatus>> files =
        TableFiles.listAll(new ArrayList<>(targets.partitions.keySet()), conf).iterator();
    StagingArea area = StagingArea.create(targets.home(), conf);
    try {
      Publication publication = new Publication(area, conf);
      publication.replaceAsHiveDoes(this::moveToTrash);
      for (Partition partition : targets.partitions.values()) {
        add(publication, partition, files.next());
      }
      publication.run(targets.areAllRegistered() ? null : this::register);
    } finally {
      area.discard();
    }
  }

  private void register() throws IOException {
    // First, so that no failure brings the rows of a dropped partition back.
    for (List<FileStatus> files : targets.staleFiles.values()) {
      moveToTrash(files);
    }
    targets.register();
  }

  private void add(Publication publication, Partition partition, List<FileStatus> files)
      throws IOException {
    Path directory = partition.getDataLocation();
    List<String> names = new ArrayList<>();
    publication.add(directory, new ArrayList<>());
    for (FileStatus file : files) {
      String name = OutputNames.unique(file.getPath().getName(), conf);
      publication.adopt(directory, file.getPath(), name);
      names.add(name);
    }
    newNames.put(partition, names);
    if (overwrites) {
      publication.replace(directory);
    }
  }

  /** To other writers, what lies there would be files that Hive is about to move. */
  private void emptyOutputs() throws IOException {
    List<Path> outputs = new ArrayList<>(targets.partitions.keySet());
    FileSystem fileSystem = FileSystems.of(outputs.get(0), conf);
    Parallel.forEach(
        outputs,
        output -> {
          for (FileStatus entry : Entries.of(fileSystem, output)) {
            Entries.delete(fileSystem, entry.getPath(), /* recursive= */ true);
          }
        });
  }

  private void moveToTrash(List<FileStatus> files) throws IOException {
    FileSystem fileSystem = files.get(0).getPath().getFileSystem(conf);
    boolean purges = MetaStoreUtils.isSkipTrash(targets.table.getParameters());
    if (!Hive.trashFiles(fileSystem, files.toArray(new FileStatus[0]), conf, purges)) {
      // Another job may have deleted one meanwhile, which is no failure.
      for (FileStatus file : files) {
        Entries.delete(fileSystem, file.getPath(), /* recursive= */ false);
      }
    }
  }

  /** Under hive.metastore.dml.events. The event of Hive's move will name no files. */
  private void tellListeners(Hive hive) throws HiveException {
    Table table = targets.table;
    for (Map.Entry<Partition, List<String>> written : newNames.entrySet()) {
      hive.fireInsertEvent(
          table.getDbName(),
          table.getTableName(),
          written.getKey().getSpec(),
          overwrites,
          written.getValue());
    }
  }
}
