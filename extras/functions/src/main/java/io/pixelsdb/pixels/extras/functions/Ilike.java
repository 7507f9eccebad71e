package io.pixelsdb.pixels.extras.functions;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.io.BooleanWritable;
import org.jspecify.annotations.Nullable;

@Description(name = "ilike", value = "_FUNC_(s, pattern) - LIKE that ignores case")
@SuppressWarnings("NullAway.Init") // The engine calls initialize first.
public final class Ilike extends GenericUDF {
  private transient PrimitiveObjectInspector textType;
  private transient PrimitiveObjectInspector patternType;
  private transient CaselessPattern lastPattern;

  @Override
  public ObjectInspector initialize(ObjectInspector[] types) throws UDFArgumentException {
    Arguments arguments = new Arguments("ilike(s, pattern)", types, 2, 2);
    // Like LIKE, it takes a number or a date as its text.
    textType =
        arguments.scalar(
            0,
            "a string",
            PrimitiveGrouping.STRING_GROUP,
            PrimitiveGrouping.NUMERIC_GROUP,
            PrimitiveGrouping.DATE_GROUP);
    patternType = arguments.scalar(1, "a string", PrimitiveGrouping.STRING_GROUP);
    lastPattern = new CaselessPattern("");
    return PrimitiveObjectInspectorFactory.writableBooleanObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] values) throws HiveException {
    Object text = values[0].get();
    Object pattern = values[1].get();
    if (text == null || pattern == null) {
      return null;
    }
    String source = Arguments.text(pattern, patternType);
    if (!source.equals(lastPattern.source)) {
      lastPattern = new CaselessPattern(source);
    }
    return new BooleanWritable(lastPattern.matches(Arguments.text(text, textType)));
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("ilike", children);
  }
}
