package io.pixelsdb.pixels.extras.functions;

import io.pixelsdb.pixels.extras.common.SqlClock;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

@Description(
    name = UnixLiberalTimestamp.NAME,
    value = "_FUNC_(s) - The epoch seconds of a date or date-time, in the SQL time zone")
@SuppressWarnings("NullAway.Init") // The engine calls initialize first.
public final class UnixLiberalTimestamp extends GenericUDF {
  static final String NAME = "unix_liberal_timestamp";

  private final SessionZone zone = new SessionZone();
  private transient SqlClock clock;
  private transient DateArgument date;

  @Override
  public ObjectInspector initialize(ObjectInspector[] types) throws UDFArgumentException {
    date = new DateArgument(NAME, new Arguments(NAME + "(s)", types, 1, 1), 0);
    clock = zone.clock();
    return PrimitiveObjectInspectorFactory.writableLongObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] values) throws HiveException {
    Object value = values[0].get();
    return value == null ? null : new LongWritable(date.epochSecond(value, clock));
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString(NAME, children);
  }
}
