package io.pixelsdb.pixels.extras.azure;

import static io.pixelsdb.pixels.extras.azure.AzureSettings.STORAGE_KEY;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.jspecify.annotations.Nullable;

/** The table properties that hold a key, none of which may reach the metastore. */
final class KeyProperties {
  private KeyProperties() {}

  static boolean isKey(String name) {
    return name.trim().toLowerCase(Locale.ROOT).startsWith(STORAGE_KEY);
  }

  /**
   * Returns the key among a table's properties. As in the settings, the account's name wins.
   *
   * @throws IllegalArgumentException for a key that the table would never use
   */
  static @Nullable String find(Map<String, String> properties, String account) {
    String ofAccount = STORAGE_KEY + "." + account;
    Map<String, String> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    properties.forEach((name, value) -> {
      if (name.equalsIgnoreCase(STORAGE_KEY) || name.equalsIgnoreCase(ofAccount)) {
        keys.put(name, value);
      } else if (isKey(name)) {
        throw new IllegalArgumentException(
            "The key of this table must be named " + STORAGE_KEY + " or " + ofAccount);
      }
    });
    return keys.containsKey(ofAccount) ? keys.get(ofAccount) : keys.get(STORAGE_KEY);
  }

  /**
   * Spark's built-in client, that of Hive 2.3, calls no hook for ALTER TABLE. It does try the SerDe
   * on the new definition, where only the caller tells that from a CREATE or a read.
   */
  static void refuseInUnhookedAlter(Set<String> names) {
    if (names.stream().anyMatch(KeyProperties::isKey)
        && Arrays.stream(HiveMetaHook.class.getMethods())
            .noneMatch(method -> method.getName().equals("preAlterTable"))
        && Arrays.stream(new Throwable().getStackTrace()).anyMatch(KeyProperties::altersTable)) {
      throw new IllegalArgumentException(
          "With the client of Hive 2.3, ALTER TABLE would leave "
              + STORAGE_KEY
              + " in the metastore as plain text. Create the table anew, or use a credential provider");
    }
  }

  private static boolean altersTable(StackTraceElement call) {
    return call.getClassName().equals("org.apache.hadoop.hive.ql.metadata.Hive")
        && call.getMethodName().equals("alterTable");
  }
}
