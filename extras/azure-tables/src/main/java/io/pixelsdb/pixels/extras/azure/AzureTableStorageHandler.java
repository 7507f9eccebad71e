package io.pixelsdb.pixels.extras.azure;

import io.pixelsdb.pixels.hive.values.HiveColumns;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** Shows an Azure table to Hive and Spark, for reading. */
public final class AzureTableStorageHandler extends DefaultStorageHandler {
  static final String READ_ONLY = "Azure tables are read-only here, so nothing can be inserted";

  static final String NOT_STORED_BY =
      "An Azure table must be STORED BY '"
          + AzureTableStorageHandler.class.getName()
          + "'. In Spark, give that name as the table property 'storage_handler'";

  @Override
  public Class<AzureTableHiveFormat> getInputFormatClass() {
    return AzureTableHiveFormat.class;
  }

  @Override
  public Class<AzureTableHiveFormat> getOutputFormatClass() {
    return AzureTableHiveFormat.class;
  }

  @Override
  public Class<AzureTableSerDe> getSerDeClass() {
    return AzureTableSerDe.class;
  }

  @Override
  public HiveMetaHook getMetaHook() {
    return new DefinitionHook(getConf());
  }

  /** Sets every key, so that none is left over from another table of the job. */
  @Override
  public void configureInputJobProperties(TableDesc description, Map<String, String> job) {
    Properties table = description.getProperties();
    AzureSettings.OF_TABLE.forEach(key -> job.put(key, table.getProperty(key, "")));
    job.put(AzureTableHiveFormat.HIVE_TABLE, table.getProperty(HiveColumns.TABLE_NAME));
    job.put(AzureSettings.COLUMNS, table.getProperty("columns"));
  }

  @Override
  public void configureOutputJobProperties(TableDesc description, Map<String, String> job) {
    throw new UnsupportedOperationException(description.getTableName() + ": " + READ_ONLY);
  }
}
