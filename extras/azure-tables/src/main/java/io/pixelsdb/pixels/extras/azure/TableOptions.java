package io.pixelsdb.pixels.extras.azure;

import io.pixelsdb.pixels.format.settings.SettingSource;
import java.io.Serializable;

/** A table's settings without its key, checked. */
final class TableOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The largest page that Azure returns. */
  private static final int MAX_PAGE_SIZE = 1000;

  final TableAddress address;
  final String filter;
  final int maxSplits;
  final int pageSize;
  final int retries;

  /** Throws an IllegalArgumentException that names the setting which is wrong. */
  TableOptions(SettingSource settings) {
    address = new TableAddress(settings);
    filter = AzureSettings.text(settings, AzureSettings.FILTER);
    maxSplits = AzureSettings.number(settings, AzureSettings.SPLITS, 1, 1000, 16);
    pageSize =
        AzureSettings.number(settings, AzureSettings.PAGE_SIZE, 1, MAX_PAGE_SIZE, MAX_PAGE_SIZE);
    retries = AzureSettings.number(settings, AzureSettings.RETRIES, 0, 100, 8);
  }
}
