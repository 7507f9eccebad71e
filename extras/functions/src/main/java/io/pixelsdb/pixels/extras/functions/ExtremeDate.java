package io.pixelsdb.pixels.extras.functions;

import io.pixelsdb.pixels.extras.common.SqlClock;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Picks the latest or earliest argument, and the first of equals. The result has the type of the
 * arguments if all are dates or all are timestamps, and is otherwise a string.
 */
@SuppressWarnings("NullAway.Init") // The engine calls initialize first.
public abstract class ExtremeDate extends GenericUDF {
  private final SessionZone zone = new SessionZone();
  private transient SqlClock clock;
  private transient List<DateArgument> dates;
  private transient boolean returnsText;

  ExtremeDate() {}

  abstract String name();

  /** Takes the order of an argument relative to the best so far. */
  abstract boolean wins(int order);

  @Override
  public ObjectInspector initialize(ObjectInspector[] types) throws UDFArgumentException {
    Arguments arguments = new Arguments(name() + "(a, ...)", types, 1, Integer.MAX_VALUE);
    clock = zone.clock();
    dates = new ArrayList<>();
    PrimitiveObjectInspector common = null;
    returnsText = false;
    for (int i = 0; i < types.length; i++) {
      DateArgument date = new DateArgument(name(), arguments, i);
      dates.add(date);
      if (!Arguments.isNullType(date.type)) {
        common = common == null ? date.type : common;
        returnsText |=
            Arguments.group(date.type) != PrimitiveGrouping.DATE_GROUP
                || date.type.getPrimitiveCategory() != common.getPrimitiveCategory();
      }
    }
    return returnsText || common == null
        ? PrimitiveObjectInspectorFactory.writableStringObjectInspector
        : PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(common.getTypeInfo());
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] values) throws HiveException {
    Object result = null;
    Temporal best = null;
    for (int i = 0; i < values.length; i++) {
      Object value = values[i].get();
      if (value != null) {
        DateArgument date = dates.get(i);
        Temporal candidate = date.dateTime(value, clock);
        if (best == null || wins(compare(candidate, best))) {
          best = candidate;
          result =
              returnsText
                  ? new Text(date.text(value, clock))
                  : date.type.getPrimitiveWritableObject(value);
        }
      }
    }
    return result;
  }

  /** Wall-clock values are compared as such, since the zone may skip one of them. */
  private int compare(Temporal left, Temporal right) {
    return left instanceof LocalDateTime && right instanceof LocalDateTime
        ? ((LocalDateTime) left).compareTo((LocalDateTime) right)
        : clock.instant(left).toInstant().compareTo(clock.instant(right).toInstant());
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString(name(), children);
  }
}
