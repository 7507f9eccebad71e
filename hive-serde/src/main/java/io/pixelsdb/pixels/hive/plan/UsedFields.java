package io.pixelsdb.pixels.hive.plan;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/** The fields of structs that a query uses, so that the others need not be read. */
final class UsedFields {
  /** In lower case: a column's name, and those of the fields that lead to a value. */
  private final Set<List<String>> paths = new HashSet<>();

  /** The paths, and all that they begin with. Made on first use, when the paths are complete. */
  private @Nullable Set<List<String>> prefixes;

  private UsedFields() {}

  /** Takes Hive's own list, such as {@code a.b}. It holds only for a query without a job. */
  static UsedFields of(Collection<String> dottedPaths) {
    UsedFields used = new UsedFields();
    dottedPaths.forEach(path -> used.paths.add(Arrays.asList(lower(path).split("\\.", -1))));
    return used;
  }

  /**
   * Follows the columns through a job's operators. Hive's own list will not do here: where it lets
   * two parts of a query share a scan, it keeps the fields of only one.
   */
  static UsedFields of(Collection<Operator<?>> tableScans, Schema table) {
    UsedFields used = new UsedFields();
    Map<String, List<String>> columns = new HashMap<>();
    table
        .columns()
        .forEach(column ->
            columns.put(lower(column.name()), Collections.singletonList(lower(column.name()))));
    tableScans.forEach(scan -> used.follow(scan, columns));
    return used;
  }

  /** Returns the column with only the used fields. If no use of it is known, it stays whole. */
  Column narrow(Column column) {
    return Column.of(
        column.name(), narrow(column.type(), Collections.singletonList(lower(column.name()))));
  }

  private Type narrow(Type type, List<String> path) {
    // A dotted path cannot name a field that has a dot in its name.
    boolean isDivisible =
        type.isNested()
            && type.kind() != Type.Kind.MAP
            && type.children().columns().stream().noneMatch(field -> field.name().contains("."));
    if (!isDivisible || paths.contains(path) || !leadsToUse(path)) {
      return type;
    } else if (type.kind() == Type.Kind.ARRAY) {
      return Type.array(narrow(type.children().type(0), path));
    }
    List<Column> fields = new ArrayList<>();
    for (Column field : type.children().columns()) {
      List<String> longer = append(path, field.name());
      if (leadsToUse(longer)) {
        fields.add(Column.of(field.name(), narrow(field.type(), longer)));
      }
    }
    return Type.struct(Schema.of(fields));
  }

  private boolean leadsToUse(List<String> prefix) {
    if (prefixes == null) {
      prefixes =
          paths.stream()
              .flatMap(path ->
                  IntStream.rangeClosed(1, path.size()).mapToObj(end -> path.subList(0, end)))
              .collect(Collectors.toSet());
    }
    return prefixes.contains(prefix);
  }

  /** Takes an operator, and the path in the table of each of its output columns that has one. */
  private void follow(Operator<?> parent, Map<String, List<String>> columns) {
    for (Operator<?> operator : parent.getChildOperators()) {
      Object step = operator.getConf();
      if (step instanceof FilterDesc) {
        use(((FilterDesc) step).getPredicate(), columns);
        follow(operator, columns);
      } else if (step instanceof SelectDesc) {
        follow(
            operator,
            ((SelectDesc) step).isSelStarNoCompute()
                ? columns
                : select((SelectDesc) step, columns));
      } else if (step instanceof GroupByDesc) {
        HivePlans.groupingInputs((GroupByDesc) step).forEach(input -> use(input, columns));
      } else {
        paths.addAll(columns.values());
      }
    }
  }

  private Map<String, List<String>> select(SelectDesc step, Map<String, List<String>> columns) {
    Map<String, List<String>> outputs = new HashMap<>();
    for (int i = 0; i < step.getColList().size(); i++) {
      ExprNodeDesc expression = step.getColList().get(i);
      List<String> path =
          expression instanceof ExprNodeColumnDesc ? pathOf(expression, columns) : null;
      if (path == null) {
        use(expression, columns);
      } else {
        outputs.put(lower(step.getOutputColumnNames().get(i)), path);
      }
    }
    return outputs;
  }

  private void use(ExprNodeDesc expression, Map<String, List<String>> columns) {
    List<String> path = pathOf(expression, columns);
    if (path != null) {
      paths.add(path);
    } else if (expression.getChildren() != null) {
      expression.getChildren().forEach(operand -> use(operand, columns));
    }
  }

  private static @Nullable List<String> pathOf(
      ExprNodeDesc expression, Map<String, List<String>> columns) {
    if (expression instanceof ExprNodeFieldDesc) {
      List<String> struct = pathOf(((ExprNodeFieldDesc) expression).getDesc(), columns);
      return struct == null
          ? null
          : append(struct, ((ExprNodeFieldDesc) expression).getFieldName());
    }
    return expression instanceof ExprNodeColumnDesc
        ? columns.get(lower(((ExprNodeColumnDesc) expression).getColumn()))
        : null;
  }

  private static List<String> append(List<String> path, String field) {
    List<String> longer = new ArrayList<>(path);
    longer.add(lower(field));
    return longer;
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
