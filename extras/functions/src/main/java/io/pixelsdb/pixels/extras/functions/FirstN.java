package io.pixelsdb.pixels.extras.functions;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

@Description(
    name = "first_n",
    value = "_FUNC_(group, value, n) - The first n rows of each run of equal groups")
@SuppressWarnings("NullAway.Init") // The engine calls initialize first.
public final class FirstN extends RunFunction {
  private transient ObjectInspector valueType;
  private transient PrimitiveObjectInspector countType;

  @Override
  StructObjectInspector prepare(ObjectInspector[] types) throws UDFArgumentException {
    Arguments arguments = new Arguments("first_n(group, value, n)", types, 3, 3);
    if (!Arrays.asList("tinyint", "smallint", "int", "bigint", "void")
        .contains(types[2].getTypeName())) {
      throw arguments.wrongType(2, "an integer");
    }
    valueType = types[1];
    countType = (PrimitiveObjectInspector) types[2];
    return columns(arguments, types[0], "value", typeOfCopies(valueType));
  }

  @Override
  void accept(@Nullable Object[] values, long position) throws HiveException {
    if (values[2] != null
        && position < PrimitiveObjectInspectorUtils.getLong(values[2], countType)) {
      emit(copy(values[1], valueType));
    }
  }

  @Override
  public String toString() {
    return "first_n";
  }
}
