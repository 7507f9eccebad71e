package io.pixelsdb.pixels.extras.functions;

import java.util.Arrays;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;

/** Checks the arguments of a call. */
final class Arguments {
  private final String usage;
  private final ObjectInspector[] types;

  /** The usage, such as "f(a, b)", begins each message. */
  Arguments(String usage, ObjectInspector[] types, int minCount, int maxCount)
      throws UDFArgumentException {
    this.usage = usage;
    this.types = types;
    if (types.length < minCount || types.length > maxCount) {
      throw new UDFArgumentException(usage + " cannot take " + types.length + " arguments");
    }
  }

  /** The type of an argument, which must be of one of these groups, or a plain NULL. */
  PrimitiveObjectInspector scalar(int position, String expected, PrimitiveGrouping... groups)
      throws UDFArgumentException {
    if (types[position] instanceof PrimitiveObjectInspector) {
      PrimitiveObjectInspector type = (PrimitiveObjectInspector) types[position];
      if (isNullType(type) || Arrays.asList(groups).contains(group(type))) {
        return type;
      }
    }
    throw wrongType(position, expected);
  }

  UDFArgumentException wrongType(int position, String expected) {
    return new UDFArgumentException(
        String.format(
            "Argument %s of %s must be %s, not %s",
            position + 1, usage, expected, types[position].getTypeName()));
  }

  static PrimitiveGrouping group(PrimitiveObjectInspector type) {
    return PrimitiveObjectInspectorUtils.getPrimitiveGrouping(type.getPrimitiveCategory());
  }

  static boolean isNullType(PrimitiveObjectInspector type) {
    return type.getPrimitiveCategory() == PrimitiveObjectInspector.PrimitiveCategory.VOID;
  }

  /** The value of a STRING or VARCHAR, or of a CHAR without its padding. */
  static String text(Object value, PrimitiveObjectInspector type) {
    Object text = type.getPrimitiveJavaObject(value);
    return text instanceof HiveChar ? ((HiveChar) text).getStrippedValue() : text.toString();
  }
}
