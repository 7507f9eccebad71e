package io.pixelsdb.pixels.hive.commit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.hive.mapred.PixelsInputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The partitions that an insert writes. To Hive, an unpartitioned table is one too. */
final class InsertTargets {
  final Table table;

  /** By the directory in which the job has left its files. */
  final Map<Path, Partition> partitions = new LinkedHashMap<>();

  /**
   * By directory, the files that new partitions already have, as an external table's do after DROP
   * PARTITION. Hive removes them in an overwrite and, from dynamic partitions, in an INSERT INTO.
   */
  final Map<Path, List<FileStatus>> staleFiles = new HashMap<>();

  private final Hive hive;
  private final HiveConf conf;
  private final boolean isDynamic;

  /** By name, those that the metastore lacks, each with its key in {@link #partitions}. */
  private final Map<String, Path> unregistered = new LinkedHashMap<>();

  InsertTargets(Hive hive, LoadTableDesc load, HiveConf conf) throws HiveException, IOException {
    this.hive = hive;
    this.conf = conf;
    this.table = hive.getTable(load.getTable().getTableName());
    this.isDynamic = load.getDPCtx() != null && load.getDPCtx().getNumDPCols() > 0;
    if (isDynamic) {
      for (Map.Entry<Path, Utilities.PartitionDetails> output :
          Utilities.getFullDPSpecs(conf, load.getDPCtx(), null).entrySet()) {
        add(output.getKey(), output.getValue().fullSpec);
      }
    } else if (table.isPartitioned()) {
      add(load.getSourcePath(), load.getPartitionSpec());
    } else {
      partitions.put(load.getSourcePath(), new Partition(table));
    }
    lookUp();
    if (isDynamic || load.getReplace()) {
      findStaleFiles();
    }
  }

  /** Where Hive stages too, so the user may write there. */
  Path home() {
    return isDynamic
        ? table.getDataLocation()
        : partitions.values().iterator().next().getDataLocation();
  }

  /** The readers of another format know no manifests. */
  boolean areAllPixels() {
    return partitions.values().stream()
        .map(partition -> partition.getTPartition().getSd().getInputFormat())
        .allMatch(PixelsInputFormat.class.getName()::equals);
  }

  boolean areAllRegistered() {
    return unregistered.isEmpty();
  }

  /** Another job may have registered some meanwhile, but must have chosen the same directories. */
  void register() throws IOException {
    List<Path> expected = directoriesOf(partitions.keySet());
    try {
      hive.getMSC()
          .add_partitions(
              unregistered.values().stream()
                  .map(output -> requireNonNull(partitions.get(output)).getTPartition())
                  .collect(toList()),
              /* ifNotExists= */ true,
              /* needResults= */ false);
      lookUp();
    } catch (TException | HiveException e) {
      throw new IOException(nothingWritten(e.getMessage()), e);
    }
    expected.removeAll(new HashSet<>(directoriesOf(partitions.keySet())));
    if (!expected.isEmpty()) {
      throw new IOException(
          nothingWritten(
              "another job has added the partition of " + expected.get(0) + " elsewhere"));
    }
  }

  private String nothingWritten(@Nullable String reason) {
    return "Nothing was written to " + table.getFullyQualifiedName() + ": " + reason;
  }

  private void add(Path output, Map<String, String> values) throws HiveException {
    Partition partition = new Partition(table, values, null);
    partition.getTPartition().setParameters(new HashMap<>());
    if (conf.getBoolean("hive.stats.autogather", true)) {
      // As Hive starts one: empty, so that the insert's own counts can be added.
      StatsSetupConst.setStatsStateForCreateTable(
          partition.getParameters(),
          MetaStoreUtils.getColumnNames(table.getCols()),
          StatsSetupConst.TRUE);
    }
    partitions.put(output, partition);
    unregistered.put(partition.getName(), output);
  }

  private void lookUp() throws HiveException {
    if (!unregistered.isEmpty()) {
      for (Partition found :
          hive.getPartitionsByNames(table, new ArrayList<>(unregistered.keySet()))) {
        // The metastore's database may take another spelling as equal, but Hive does not.
        Path output = unregistered.remove(found.getName());
        if (output != null) {
          partitions.put(output, found);
        }
      }
    }
  }

  private List<Path> directoriesOf(Collection<Path> outputs) {
    return outputs.stream()
        .map(output -> requireNonNull(partitions.get(output)).getDataLocation())
        .collect(toCollection(ArrayList::new));
  }

  private void findStaleFiles() throws IOException, HiveException {
    List<Path> directories = directoriesOf(unregistered.values());
    List<List<FileStatus>> files = TableFiles.listAll(directories, conf);
    for (int i = 0; i < files.size(); i++) {
      if (!files.get(i).isEmpty()) {
        staleFiles.put(directories.get(i), files.get(i));
      }
    }
    if (!staleFiles.isEmpty()) {
      // The files may be those of a write that has registered its partition since.
      lookUp();
      staleFiles.keySet().retainAll(new HashSet<>(directoriesOf(unregistered.values())));
    }
  }
}
