package io.pixelsdb.pixels.hive.values;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.SettingSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** The data columns of a Hive table. */
public final class HiveColumns {
  /** The table property that holds {@code database.table}. */
  public static final String TABLE_NAME = "name";

  /** The first of the virtual columns, which follow all others in a job's list. */
  private static final String FIRST_VIRTUAL_COLUMN = "BLOCK__OFFSET__INSIDE__FILE";

  private final List<String> names;
  private final List<TypeInfo> types;
  private final List<String> comments;

  private HiveColumns(List<String> names, String typeList, List<String> comments) {
    List<TypeInfo> allTypes =
        names.isEmpty()
            ? Collections.emptyList()
            : TypeInfoUtils.getTypeInfosFromTypeString(typeList);
    this.names = names;
    this.types = allTypes.subList(0, names.size());
    this.comments = comments;
  }

  /** Reads a table's properties. */
  public static HiveColumns ofTable(SettingSource table) {
    String delimiter = table.get("column.name.delimiter");
    return new HiveColumns(
        split(table.get("columns"), delimiter == null ? "," : delimiter),
        text(table.get("columns.types")),
        split(table.get("columns.comments"), "\0"));
  }

  /** A stored table has the first of these properties. Altering it swaps that for the second. */
  public static boolean isNewTable(SettingSource table) {
    return table.get("transient_lastDdlTime") == null && table.get("last_modified_time") == null;
  }

  /** Reads a job's settings. There are no columns if the job is not about a table. */
  public static HiveColumns ofJob(SettingSource job) {
    String evolved = job.get(IOConstants.SCHEMA_EVOLUTION_COLUMNS);
    if (evolved != null) {
      return new HiveColumns(
          split(evolved, ","),
          text(job.get(IOConstants.SCHEMA_EVOLUTION_COLUMNS_TYPES)),
          Collections.emptyList());
    }
    List<String> names = split(job.get("columns"), ",");
    List<String> partitionNames = split(job.get("partition_columns"), "/");
    int end = 0;
    while (end < names.size()
        && !partitionNames.contains(names.get(end))
        && !names.get(end).equals(FIRST_VIRTUAL_COLUMN)) {
      end++;
    }
    return new HiveColumns(
        names.subList(0, end), text(job.get("columns.types")), Collections.emptyList());
  }

  /**
   * Translates the columns.
   *
   * @throws IllegalArgumentException for a type that cannot be stored
   */
  public Schema schema() {
    return Schema.of(
        IntStream.range(0, names.size())
            .mapToObj(i -> Column.of(names.get(i), HiveTypes.toPixels(names.get(i), types.get(i))))
            .collect(toList()));
  }

  TypeInfo hiveType(int column) {
    return types.get(column);
  }

  /** Describes rows that are lists of writables, with instants shown in this zone. */
  public ObjectInspector inspector(ZoneId zone) {
    List<ObjectInspector> fields =
        types.stream()
            .map(type -> HiveTypes.inZone(type, zone))
            .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
            .collect(toList());
    // An empty comment would show as such, and a missing list as "from deserializer".
    List<@Nullable String> allComments =
        IntStream.range(0, names.size())
            .mapToObj(i -> i < comments.size() ? comments.get(i) : "")
            .collect(toList());
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        new ArrayList<>(names), fields, allComments);
  }

  private static List<String> split(@Nullable String list, String delimiter) {
    return list == null || list.isEmpty()
        ? Collections.emptyList()
        : Arrays.asList(list.split(Pattern.quote(delimiter), -1));
  }

  private static String text(@Nullable String value) {
    return value == null ? "" : value;
  }
}
