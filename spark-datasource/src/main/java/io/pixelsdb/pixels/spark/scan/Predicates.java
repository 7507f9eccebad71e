package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.types.StructType;

/** Sorts the predicates of a query by who can evaluate them. */
public final class Predicates {
  private Predicates() {}

  public static List<Expression> conjuncts(Expression predicate) {
    return predicate instanceof And and
        ? Stream.of(and.left(), and.right()).flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(predicate);
  }

  /** Whether the driver can settle the predicate from a partition's values. */
  public static boolean isOnPartitions(Expression predicate, ScanSource source) {
    List<Attribute> columns = Scalas.toList(predicate.references().toSeq());
    return !columns.isEmpty()
        && columns.stream().allMatch(column -> source.isPartitionColumn(column.name()))
        && predicate.deterministic()
        && predicate
            .find(part -> part instanceof SubqueryExpression || part instanceof PythonUDF)
            .isEmpty();
  }

  /**
   * Returns a form that is equal for equal predicates, whatever ids and qualifiers their columns
   * have.
   */
  static Expression canonical(Expression predicate, StructType partitionSchema) {
    List<String> names = Arrays.asList(partitionSchema.fieldNames());
    return predicate
        .transform(
            Scalas.rule(part ->
                part instanceof AttributeReference column && names.contains(column.name())
                    ? new BoundReference(names.indexOf(column.name()), column.dataType(), true)
                    : part))
        .canonicalized();
  }
}
