package io.pixelsdb.pixels.extras.azure;

import static io.pixelsdb.pixels.extras.azure.AzureSettings.STORAGE_KEY;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Checks a table's definition, and keeps its key out of the metastore. It serves one statement. */
final class DefinitionHook implements HiveMetaHook {
  private final Configuration conf;
  private @Nullable String key;

  DefinitionHook(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public void preCreateTable(Table table) throws MetaException {
    if (table.getPartitionKeysSize() > 0) {
      throw new MetaException("An Azure table cannot be PARTITIONED BY a column");
    }
    checkAndTakeKey(table);
  }

  /** Only now has the table a directory. */
  @Override
  public void commitCreateTable(Table table) throws MetaException {
    if (key != null) {
      try {
        Path directory = Hive.get().getTable(table.getDbName(), table.getTableName()).getPath();
        StorageKeys.store(conf, directory, key);
      } catch (HiveException | IOException e) {
        throw cannotKeep(e);
      }
    }
  }

  /** Hive 2.3 does not call this; see {@link KeyProperties#refuseInUnhookedAlter}. */
  @Override
  public void preAlterTable(Table table, EnvironmentContext context) throws MetaException {
    checkAndTakeKey(table);
    if (key != null) {
      try {
        StorageKeys.store(conf, new Path(table.getSd().getLocation()), key);
      } catch (IOException e) {
        throw cannotKeep(e);
      }
    }
  }

  @Override
  public void commitDropTable(Table table, boolean deletesData) throws MetaException {
    try {
      if (table.getSd().isSetLocation()) {
        StorageKeys.delete(conf, new Path(table.getSd().getLocation()));
      }
    } catch (IOException e) {
      throw new MetaException("The table is dropped, but its keystore remains: " + e);
    }
  }

  private void checkAndTakeKey(Table table) throws MetaException {
    Map<String, String> ofSerDe = table.getSd().getSerdeInfo().getParameters();
    Map<String, String> settings = new HashMap<>(ofSerDe);
    settings.putAll(table.getParameters());
    ofSerDe.keySet().removeIf(KeyProperties::isKey);
    table.getParameters().keySet().removeIf(KeyProperties::isKey);
    try {
      String given = KeyProperties.find(settings, new TableOptions(settings::get).address.account);
      key = given == null ? null : StorageKeys.checked(given);
    } catch (IllegalArgumentException | IOException e) {
      throw new MetaException(e.getMessage());
    }
  }

  private static MetaException cannotKeep(Exception cause) {
    return new MetaException(
        "Cannot keep " + STORAGE_KEY + " in the table's directory, so it has no key: " + cause);
  }

  @Override
  public void rollbackCreateTable(Table table) {}

  @Override
  public void preDropTable(Table table) {}

  @Override
  public void rollbackDropTable(Table table) {}
}
