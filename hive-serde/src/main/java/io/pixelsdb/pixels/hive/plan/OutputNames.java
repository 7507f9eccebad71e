package io.pixelsdb.pixels.hive.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.internal.table.TableFiles;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hive.common.util.HiveVersionInfo;

/**
 * Hive names a file after its task, and looks for a free name only just before it moves the file.
 * Two inserts can find the same one, and then the rows of one are lost without an error.
 */
public final class OutputNames {
  private static final String EXTENSION = "hive.output.file.extension";

  private OutputNames() {}

  /** Has the files of a task end with a word that no other query uses. */
  public static void makeUnique(Configuration task) {
    String query = task.get("hive.query.id", "");
    // Before Hive 4, a task's outputs in other formats share its settings, an overwrite may replace
    // only the files of equal name, and a join may number buckets by the order of all names.
    if (!query.isEmpty()
        && task.get("mapred.task.id") != null
        && task.get(EXTENSION, "").isEmpty()
        && isHive4OrLater()) {
      task.set(
          EXTENSION, word(UUID.nameUUIDFromBytes(query.getBytes(UTF_8))) + TableFiles.EXTENSION);
    }
  }

  /**
   * A name that no other file has, not even one of another branch of the same query. It keeps the
   * task's number, which tells the bucket, and any extension of the user's.
   */
  public static String unique(String name, Configuration query) {
    String extension = query.get(EXTENSION, "");
    String task =
        name.endsWith(extension) ? name.substring(0, name.length() - extension.length()) : name;
    return task.split("\\.", 2)[0]
        + word(UUID.randomUUID())
        + (extension.isEmpty() ? TableFiles.EXTENSION : extension);
  }

  public static boolean isHive4OrLater() {
    return HiveVersionInfo.getShortVersion().matches("[4-9]\\..*");
  }

  private static String word(UUID id) {
    return "." + Long.toUnsignedString(id.getLeastSignificantBits(), 36);
  }
}
