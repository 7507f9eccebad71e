package io.pixelsdb.pixels.extras.functions;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableDoubleObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableLongObjectInspector;

import io.pixelsdb.pixels.extras.common.SqlClock;
import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

@Description(
    name = "intervals",
    value =
        "_FUNC_(group, value) - For each row after the first in a run of equal groups, the value"
            + " minus the previous one; for dates, in seconds")
@SuppressWarnings("NullAway.Init") // The engine calls initialize first.
public final class Intervals extends RunFunction {
  private final SessionZone zone = new SessionZone();
  private transient SqlClock clock;
  private transient PrimitiveObjectInspector valueType;
  private transient PrimitiveObjectInspector resultType;
  private transient @Nullable DateArgument date;
  private transient @Nullable Number previous;

  @Override
  StructObjectInspector prepare(ObjectInspector[] types) throws UDFArgumentException {
    Arguments arguments = new Arguments("intervals(group, value)", types, 2, 2);
    valueType =
        arguments.scalar(
            1,
            "a number, string, date or timestamp",
            PrimitiveGrouping.NUMERIC_GROUP,
            PrimitiveGrouping.STRING_GROUP,
            PrimitiveGrouping.DATE_GROUP);
    boolean isNumber = Arguments.group(valueType) == PrimitiveGrouping.NUMERIC_GROUP;
    date = isNumber ? null : new DateArgument("intervals", arguments, 1);
    clock = zone.clock();
    resultType = differenceType(valueType);
    return columns(arguments, types[0], "interval", resultType);
  }

  private static PrimitiveObjectInspector differenceType(PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case FLOAT:
      case DOUBLE:
        return writableDoubleObjectInspector;
      case DECIMAL:
        return getPrimitiveWritableObjectInspector(
            TypeInfoFactory.getDecimalTypeInfo(
                Math.min(type.precision() + 1, HiveDecimal.MAX_PRECISION), type.scale()));
      default:
        return writableLongObjectInspector;
    }
  }

  @Override
  void accept(@Nullable Object[] values, long position) throws HiveException {
    Number current = values[1] == null ? null : number(values[1]);
    if (position > 0) {
      emit(current == null || previous == null ? null : subtract(current, previous));
    }
    previous = current;
  }

  private @Nullable Number number(Object value) throws HiveException {
    if (date != null) {
      return date.epochSecond(value, clock);
    }
    Object number = valueType.getPrimitiveJavaObject(value);
    return number instanceof HiveDecimal
        ? ((HiveDecimal) number).bigDecimalValue()
        : (Number) number;
  }

  private Object subtract(Number left, Number right) throws HiveException {
    switch (resultType.getPrimitiveCategory()) {
      case DOUBLE:
        return new DoubleWritable(left.doubleValue() - right.doubleValue());
      case DECIMAL:
        BigDecimal difference = ((BigDecimal) left).subtract((BigDecimal) right);
        BigDecimal limit = BigDecimal.TEN.pow(resultType.precision() - resultType.scale());
        if (difference.abs().compareTo(limit) >= 0) {
          throw overflow(left, right);
        }
        return new HiveDecimalWritable(HiveDecimal.create(difference));
      default:
        try {
          return new LongWritable(Math.subtractExact(left.longValue(), right.longValue()));
        } catch (ArithmeticException e) {
          throw overflow(left, right);
        }
    }
  }

  private HiveException overflow(Number left, Number right) {
    return new HiveException(
        "intervals: " + left + " minus " + right + " does not fit " + resultType.getTypeName());
  }

  @Override
  public String toString() {
    return "intervals";
  }
}
