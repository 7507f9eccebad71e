package io.pixelsdb.pixels.spark.aggregate;

import io.pixelsdb.pixels.format.internal.aggregate.Aggregate;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregation;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.spark.aggregate.Terms.Typed;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Takes those aggregations whose results and errors are sure to be Spark's own. */
public final class AggregateTranslator {
  /** Spark averages decimals up to this precision as doubles, unless it has pushed them down. */
  private static final int MAX_DOUBLE_AVERAGE_PRECISION = 11;

  private final Terms terms;
  private final StructType partitionSchema;

  public AggregateTranslator(StructType dataSchema, StructType partitionSchema, boolean isAnsi) {
    this.terms = new Terms(dataSchema, isAnsi);
    this.partitionSchema = partitionSchema;
  }

  /**
   * Whether the averages keep their values when Spark turns them into sums and counts. A sum of
   * BIGINT, for one, can overflow where an average does not.
   */
  public boolean canSplitAverages(
      org.apache.spark.sql.connector.expressions.aggregate.Aggregation offered) {
    return Arrays.stream(offered.aggregateExpressions())
        .allMatch(function ->
            !(function instanceof Avg average)
                || terms
                    .column(average.column())
                    .map(column -> column.expression().dataType())
                    .filter(AggregateTranslator::averagesAlike)
                    .isPresent());
  }

  private static boolean averagesAlike(DataType type) {
    return type instanceof DecimalType decimal
        ? decimal.precision() > MAX_DOUBLE_AVERAGE_PRECISION
        : !type.equals(DataTypes.LongType);
  }

  public Optional<PushedAggregation> translate(
      org.apache.spark.sql.connector.expressions.aggregate.Aggregation offered) {
    List<StructField> groupFields = new ArrayList<>();
    List<String> dataKeys = new ArrayList<>();
    for (Object key : offered.groupByExpressions()) {
      Optional<Typed> column =
          terms
              .column(key)
              .filter(typed -> isOrderedAlike(typed, Type.Storage.LONG, Type.Storage.BYTES))
              .filter(
                  typed -> !Arrays.asList(partitionSchema.fieldNames()).contains(nameOf(typed)));
      String name =
          key instanceof NamedReference reference && reference.fieldNames().length == 1
              ? reference.fieldNames()[0]
              : "";
      if (Arrays.asList(partitionSchema.fieldNames()).contains(name)) {
        groupFields.add(partitionSchema.apply(name));
      } else if (column.isPresent() && dataKeys.size() < Aggregation.MAX_GROUP_COLUMNS) {
        groupFields.add(
            DataTypes.createStructField(
                nameOf(column.get()), column.get().expression().dataType(), true));
        dataKeys.add(nameOf(column.get()));
      } else {
        return Optional.empty();
      }
    }
    List<PushedAggregation.Result> results =
        Arrays.stream(offered.aggregateExpressions())
            .flatMap(function -> translate(function).stream())
            .toList();
    return results.size() < offered.aggregateExpressions().length
        ? Optional.empty()
        : Optional.of(new PushedAggregation(groupFields, dataKeys, results));
  }

  private Optional<PushedAggregation.Result> translate(AggregateFunc function) {
    String name = function.toString();
    if (function instanceof CountStar) {
      return Optional.of(
          new PushedAggregation.Result(name, DataTypes.LongType, Aggregate.countRows(), null));
    } else if (function instanceof Count count && !count.isDistinct()) {
      return terms
          .column(count.column())
          .map(column ->
              new PushedAggregation.Result(
                  name, DataTypes.LongType, Aggregate.count(nameOf(column)), null));
    } else if (function instanceof Min || function instanceof Max) {
      return terms
          .column(function.children()[0])
          .filter(column ->
              isOrderedAlike(column, Type.Storage.LONG, Type.Storage.DOUBLE, Type.Storage.BYTES))
          .map(column ->
              new PushedAggregation.Result(
                  name,
                  column.expression().dataType(),
                  function instanceof Min
                      ? Aggregate.min(nameOf(column))
                      : Aggregate.max(nameOf(column)),
                  null));
    } else if (function instanceof Sum sum && !sum.isDistinct()) {
      return terms
          .column(sum.column())
          .filter(column -> isOrderedAlike(column, Type.Storage.DOUBLE))
          .map(column ->
              new PushedAggregation.Result(
                  name, DataTypes.DoubleType, Aggregate.sum(column.term(), Long.MAX_VALUE), null))
          .or(() -> terms.exact(sum.column()).map(term -> exactSum(name, term)));
    }
    return Optional.empty();
  }

  /** Spark casts a partial sum of decimals to the type of its input, so each must fit that. */
  private static PushedAggregation.Result exactSum(String name, Typed input) {
    DataType type =
        input.expression().dataType() instanceof DecimalType
            ? input.expression().dataType()
            : DataTypes.LongType;
    return new PushedAggregation.Result(
        name, type, Aggregate.sum(input.term(), Terms.largest(type)), input.expression());
  }

  private static boolean isOrderedAlike(Typed column, Type.Storage... storages) {
    return SparkTypes.toComparable(column.expression().dataType())
        .filter(type -> Arrays.asList(storages).contains(type.storage()))
        .isPresent();
  }

  private static String nameOf(Typed column) {
    return column.term().columns().findFirst().orElseThrow();
  }
}
