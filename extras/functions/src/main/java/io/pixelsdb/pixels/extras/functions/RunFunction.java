package io.pixelsdb.pixels.extras.functions;

import java.util.Arrays;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * A table function over runs of rows whose first argument, the group, is equal. Its rows have the
 * group and one more column. NULL is a group like any other.
 */
@SuppressWarnings("NullAway.Init") // The engine calls initialize first.
public abstract class RunFunction extends GenericUDTF {
  private static final String DROPS_SORTS = "hive.remove.orderby.in.subquery";

  private transient ObjectInspector givenGroupType;
  private transient ObjectInspector groupType;
  private transient @Nullable Object group;
  private transient long rowsInRun;

  RunFunction() {}

  /** Checks the arguments, and returns the result of {@link #columns}. */
  abstract StructObjectInspector prepare(ObjectInspector[] types) throws UDFArgumentException;

  /** Takes a row, with its position in its run, from 0. */
  abstract void accept(@Nullable Object[] values, long position) throws HiveException;

  /** Old versions of Spark call this form, and the other form leads here. */
  @Override
  @SuppressWarnings("deprecation")
  public final StructObjectInspector initialize(ObjectInspector[] types)
      throws UDFArgumentException {
    // The setting has taken effect by now, and nothing tells whether it removed a sort.
    SessionState session = SessionState.get();
    if (session != null && isHiveThatDropsSorts(session)) {
      throw new UDFArgumentException(
          this
              + " needs sorted rows, but Hive drops SORT BY in a subquery. Run: SET "
              + DROPS_SORTS
              + "=false");
    }
    rowsInRun = 0;
    return prepare(types);
  }

  private static boolean isHiveThatDropsSorts(SessionState session) {
    return HiveConf.getConfVars(DROPS_SORTS) != null
        && session.getConf().getBoolean(DROPS_SORTS, true);
  }

  final StructObjectInspector columns(
      Arguments arguments, ObjectInspector givenGroup, String name, ObjectInspector type)
      throws UDFArgumentException {
    if (!ObjectInspectorUtils.compareSupported(givenGroup)) {
      throw arguments.wrongType(0, "of a type that can be sorted");
    }
    givenGroupType = givenGroup;
    groupType = typeOfCopies(givenGroup);
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Arrays.asList("group", name), Arrays.asList(groupType, type));
  }

  @Override
  public final void process(@Nullable Object[] values) throws HiveException {
    if (rowsInRun == 0
        || ObjectInspectorUtils.compare(values[0], givenGroupType, group, groupType) != 0) {
      group = copy(values[0], givenGroupType);
      rowsInRun = 0;
    }
    accept(values, rowsInRun++);
  }

  final void emit(@Nullable Object value) throws HiveException {
    forward(new Object[] {group, value});
  }

  @Override
  public final void close() {
    rowsInRun = 0;
  }

  static ObjectInspector typeOfCopies(ObjectInspector type) {
    return ObjectInspectorUtils.getStandardObjectInspector(
        type, ObjectInspectorCopyOption.WRITABLE);
  }

  static @Nullable Object copy(@Nullable Object value, ObjectInspector type) {
    return ObjectInspectorUtils.copyToStandardObject(
        value, type, ObjectInspectorCopyOption.WRITABLE);
  }
}
