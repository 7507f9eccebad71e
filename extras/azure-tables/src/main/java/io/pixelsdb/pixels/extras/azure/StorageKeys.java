package io.pixelsdb.pixels.extras.azure;

import static io.pixelsdb.pixels.extras.azure.AzureSettings.STORAGE_KEY;
import static org.apache.hadoop.security.alias.CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds an account's key. Hive prints a table's properties in plans, so a key that is given as one
 * is kept in a keystore in the table's directory instead.
 */
final class StorageKeys {
  private static final String KEYSTORE = "_azure.jceks";
  private static final int READ_BITS = 0444;
  private static final int OWNER_BITS = 0600;

  private StorageKeys() {}

  /** The directory is that of a Hive table, and null in MapReduce. */
  static String find(Configuration conf, TableAddress address, @Nullable Path directory)
      throws IOException {
    char[] key = null;
    if (directory != null && directory.getFileSystem(conf).exists(new Path(directory, KEYSTORE))) {
      CredentialProvider.CredentialEntry own =
          keystore(conf, directory).getCredentialEntry(STORAGE_KEY);
      key = own == null ? null : own.getCredential();
    }
    // Each of these asks the credential providers, and then the settings.
    key = key != null ? key : conf.getPassword(STORAGE_KEY + "." + address.account);
    key = key != null ? key : conf.getPassword(STORAGE_KEY);
    if (key == null) {
      throw new IOException(
          String.format(
              "There is no key for %s. Put %s.%s into a credential provider that %s lists, or set"
                  + " %s",
              address, STORAGE_KEY, address.account, CREDENTIAL_PROVIDER_PATH, STORAGE_KEY));
    }
    return checked(new String(key));
  }

  /** Refuses, without showing it, what cannot be a key. */
  static String checked(String key) throws IOException {
    try {
      if (Base64.getDecoder().decode(key.trim()).length > 0) {
        return key.trim();
      }
    } catch (IllegalArgumentException e) {
      // Its message shows a part of the key.
    }
    throw new IOException(STORAGE_KEY + " must be an account's access key, which is in base64");
  }

  /** Whoever may read the directory may use the key. */
  static void store(Configuration conf, Path directory, String key) throws IOException {
    FileSystem files = directory.getFileSystem(conf);
    files.mkdirs(directory);
    delete(conf, directory);
    CredentialProvider keystore = keystore(conf, directory);
    keystore.createCredentialEntry(STORAGE_KEY, key.toCharArray());
    keystore.flush();
    int readers = files.getFileStatus(directory).getPermission().toShort() & READ_BITS;
    files.setPermission(
        new Path(directory, KEYSTORE), new FsPermission((short) (OWNER_BITS | readers)));
  }

  static void delete(Configuration conf, Path directory) throws IOException {
    directory.getFileSystem(conf).delete(new Path(directory, KEYSTORE), false);
  }

  private static CredentialProvider keystore(Configuration conf, Path directory)
      throws IOException {
    URI file = directory.getFileSystem(conf).makeQualified(new Path(directory, KEYSTORE)).toUri();
    String authority =
        file.getScheme() + (file.getAuthority() == null ? "" : "@" + file.getAuthority());
    // Opening a file system may need the cluster's providers, so it is opened above, before this.
    Configuration only = new Configuration(conf);
    try {
      String uri = new URI("jceks", authority, file.getPath(), null, null).toString();
      only.set(CREDENTIAL_PROVIDER_PATH, uri.replace(",", "%2C"));
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
    return CredentialProviderFactory.getProviders(only).get(0);
  }
}
