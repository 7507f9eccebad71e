package io.pixelsdb.pixels.extras.azure;

import io.pixelsdb.pixels.format.settings.SettingSource;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;

/** Where a table is. It holds no secret, so messages may show it. */
final class TableAddress implements Serializable {
  private static final long serialVersionUID = 1L;

  final String accountUri;
  final String account;
  final String table;

  TableAddress(SettingSource settings) {
    table = AzureSettings.required(settings, AzureSettings.TABLE_NAME);
    if (!table.matches("[$A-Za-z][A-Za-z0-9_-]*")) {
      throw new IllegalArgumentException(
          AzureSettings.TABLE_NAME + " is not the name of an Azure table: '" + table + "'");
    }
    accountUri =
        AzureSettings.required(settings, AzureSettings.ACCOUNT_URI).replaceFirst("/+$", "");
    URI uri = parse(accountUri);
    // An emulator has the account in its path.
    account =
        (uri.getPath().isEmpty() ? uri.getHost() : uri.getPath().substring(1))
            .replaceFirst("(-secondary)?(\\..*)?$", "");
  }

  private static URI parse(String text) {
    try {
      URI uri = new URI(text);
      if (text.matches("(?i)https?://[^?#@;]+")
          && uri.getHost() != null
          && uri.getPath().matches("(/[\\w-]+)?")) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Its message quotes the text, which may be a connection string with a key.
    }
    throw new IllegalArgumentException(
        AzureSettings.ACCOUNT_URI
            + " must be like https://ACCOUNT.table.core.windows.net, without a query or a key");
  }

  @Override
  public String toString() {
    return "the Azure table " + accountUri + "/" + table;
  }
}
