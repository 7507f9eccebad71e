package io.pixelsdb.pixels.hive.values;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.SettingSource;
import java.lang.ref.WeakReference;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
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

  /**
   * The tables in use, by their definitions. Hive asks anew for each partition and each file, and
   * keeps many of the answers.
   */
  private static final Map<List<@Nullable String>, WeakReference<HiveColumns>> TABLES =
      new WeakHashMap<>();

  private final List<String> names;
  private final List<TypeInfo> types;
  private final List<String> comments;

  /** Keeps its entry in {@link #TABLES}. */
  @SuppressWarnings("unused")
  private @Nullable Object definition;

  /** Made on first use; a race only makes it twice. */
  private volatile @Nullable Schema schema;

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
    String names = table.get("columns");
    String types = table.get("columns.types");
    String comments = table.get("columns.comments");
    List<@Nullable String> definition = Arrays.asList(delimiter, names, types, comments);
    synchronized (TABLES) {
      WeakReference<HiveColumns> known = TABLES.get(definition);
      HiveColumns columns = known == null ? null : known.get();
      if (columns == null) {
        columns =
            new HiveColumns(
                split(names, delimiter == null ? "," : delimiter),
                text(types),
                split(comments, "\0"));
        columns.definition = definition;
        // A put alone would keep the earlier key, which nothing holds any more.
        TABLES.remove(definition);
        TABLES.put(definition, new WeakReference<>(columns));
      }
      return columns;
    }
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
    Schema known = schema;
    if (known == null) {
      known =
          Schema.of(
              IntStream.range(0, names.size())
                  .mapToObj(
                      i -> Column.of(names.get(i), HiveTypes.toPixels(names.get(i), types.get(i))))
                  .collect(toList()));
      schema = known;
    }
    return known;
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
