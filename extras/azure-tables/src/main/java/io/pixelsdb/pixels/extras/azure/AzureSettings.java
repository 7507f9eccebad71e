package io.pixelsdb.pixels.extras.azure;

import io.pixelsdb.pixels.format.settings.SettingSource;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The settings, each of which is a table property in SQL and a job's setting in MapReduce. */
public final class AzureSettings {
  public static final String TABLE_NAME = "azure.table.name";
  public static final String ACCOUNT_URI = "azure.table.account.uri";

  /** Also the alias in a credential provider, where a dot and an account's name may follow. */
  public static final String STORAGE_KEY = "azure.table.storage.key";

  /** A condition in OData that every entity must meet. */
  public static final String FILTER = "azure.table.filter";

  /** In MapReduce, the properties to read, with commas between them. The default is all. */
  public static final String COLUMNS = "azure.table.columns";

  /** The most splits to make. */
  public static final String SPLITS = "azure.table.splits";

  /** The most entities to ask for at once. */
  public static final String PAGE_SIZE = "azure.table.page.size";

  /** How often to repeat a request that is throttled or fails on its way. */
  public static final String RETRIES = "azure.table.retries";

  /** What a table hands to its jobs. The key is not among them, since plans show these. */
  static final List<String> OF_TABLE =
      Collections.unmodifiableList(
          Arrays.asList(TABLE_NAME, ACCOUNT_URI, FILTER, SPLITS, PAGE_SIZE, RETRIES));

  private AzureSettings() {}

  /** Empty if it is not set. */
  static String text(SettingSource settings, String key) {
    String value = settings.get(key);
    return value == null ? "" : value.trim();
  }

  static String required(SettingSource settings, String key) {
    String value = text(settings, key);
    if (value.isEmpty()) {
      throw new IllegalArgumentException("An Azure table needs the setting " + key);
    }
    return value;
  }

  static int number(SettingSource settings, String key, int min, int max, int unset) {
    String value = text(settings, key);
    if (value.isEmpty()) {
      return unset;
    }
    int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    if (number < min || number > max) {
      throw new IllegalArgumentException(
          key + " must be a number from " + min + " to " + max + ", not '" + value + "'");
    }
    return number;
  }
}
