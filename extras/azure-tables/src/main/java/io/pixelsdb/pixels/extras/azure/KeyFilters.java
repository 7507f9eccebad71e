package io.pixelsdb.pixels.extras.azure;

import static java.util.Collections.singletonList;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of one key that Hive's filters can pass. Hive filters again, so whatever is in
 * doubt allows all keys.
 */
final class KeyFilters {
  private final String key;

  KeyFilters(String key) {
    this.key = key;
  }

  /** The keys of rows that pass any of the filters; all keys if there are none. */
  List<KeyRange> anyOf(List<ExprNodeDesc> filters) {
    List<KeyRange> ranges = new ArrayList<>();
    filters.forEach(filter -> ranges.addAll(ranges(filter)));
    return filters.isEmpty() ? KeyRanges.ALL : KeyRanges.union(ranges);
  }

  private List<KeyRange> ranges(ExprNodeDesc filter) {
    if (!(filter instanceof ExprNodeGenericFuncDesc)) {
      return KeyRanges.ALL;
    }
    List<ExprNodeDesc> operands = filter.getChildren();
    String function = name(((ExprNodeGenericFuncDesc) filter).getGenericUDF());
    switch (function) {
      case "OPAnd":
        return operands.stream().map(this::ranges).reduce(KeyRanges.ALL, KeyRanges::intersect);
      case "OPOr":
        return anyOf(operands);
      case "In":
        List<KeyRange> each = new ArrayList<>();
        for (ExprNodeDesc value : operands.subList(1, operands.size())) {
          each.add(compare("OPEqual", operands.get(0), value));
        }
        return KeyRanges.union(each);
      case "Between":
        return Boolean.FALSE.equals(constant(operands.get(0)))
            ? KeyRanges.union(
                singletonList(
                    compare("OPEqualOrGreaterThan", operands.get(1), operands.get(2))
                        .intersect(compare("OPEqualOrLessThan", operands.get(1), operands.get(3)))))
            : KeyRanges.ALL;
      default:
        if (operands == null || operands.size() != 2) {
          return KeyRanges.ALL;
        }
        boolean isMirrored = !function.equals("Like") && constant(operands.get(0)) != null;
        KeyRange range =
            isMirrored
                ? compare(mirror(function), operands.get(1), operands.get(0))
                : compare(function, operands.get(0), operands.get(1));
        return KeyRanges.union(singletonList(range));
    }
  }

  private KeyRange compare(String function, ExprNodeDesc column, ExprNodeDesc operand) {
    Object constant = constant(operand);
    if (!(column instanceof ExprNodeColumnDesc)
        || !((ExprNodeColumnDesc) column).getColumn().equalsIgnoreCase(key)
        || !column.getTypeString().equals("string")
        || !(constant instanceof String)
        || ((String) constant).chars().anyMatch(Character::isISOControl)) {
      return KeyRange.ALL;
    }
    String text = (String) constant;
    if (function.equals("OPEqual")) {
      return KeyRange.only(text);
    } else if (text.chars().anyMatch(character -> character >= Character.MIN_SURROGATE)) {
      // From there on, Azure's UTF-16 and Hive's UTF-8 are ordered differently.
      return KeyRange.ALL;
    }
    switch (function) {
      case "OPLessThan":
        return new KeyRange("", text);
      case "OPEqualOrLessThan":
        return new KeyRange("", KeyRange.after(text));
      case "OPGreaterThan":
        return new KeyRange(KeyRange.after(text), null);
      case "OPEqualOrGreaterThan":
        return new KeyRange(text, null);
      case "Like":
        String prefix = text.replaceFirst("(?s)[%_\\\\].*", "");
        return new KeyRange(prefix, KeyRange.afterAllWith(prefix));
      default:
        return KeyRange.ALL;
    }
  }

  private static String mirror(String comparison) {
    return comparison.contains("Less")
        ? comparison.replace("Less", "Greater")
        : comparison.replace("Greater", "Less");
  }

  /** The name of one of Hive's own functions is short; any other stays a class's. */
  private static String name(GenericUDF function) {
    String className =
        function instanceof GenericUDFBridge
            ? ((GenericUDFBridge) function).getUdfClassName()
            : function.getClass().getName();
    return className.replaceFirst(
        "^org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.(generic\\.Generic)?UDF", "");
  }

  private static @Nullable Object constant(ExprNodeDesc expression) {
    return expression instanceof ExprNodeConstantDesc
        ? ((ExprNodeConstantDesc) expression).getValue()
        : null;
  }
}
