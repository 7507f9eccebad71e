package io.pixelsdb.pixels.spark.aggregate;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.aggregate.PartialAggregator;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import java.io.IOException;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Gives Spark the partial results of one range of one file. */
public final class AggregateReader implements PartitionReader<InternalRow> {
  private final PixelsReader file;
  private final PushedAggregation pushed;
  private final InternalRow partitionValues;
  private final StructType partitionKeys;
  private final StructType dataSchema;
  private final PartialAggregator aggregator;
  private InternalRow row = InternalRow.empty();

  /** The partition values are those of {@link PushedAggregation#partitionKeys}. */
  public AggregateReader(
      PixelsReader file,
      Scan scan,
      PushedAggregation pushed,
      StructType dataSchema,
      InternalRow partitionValues)
      throws IOException {
    this.file = file;
    this.pushed = pushed;
    this.partitionValues = partitionValues;
    this.partitionKeys = pushed.partitionKeys();
    this.dataSchema = Terms.withFields(dataSchema);
    this.aggregator = new PartialAggregator(file, scan, pushed.aggregation(), this::evaluate);
  }

  @Override
  public boolean next() throws IOException {
    @Nullable Object[] partial = aggregator.next();
    if (partial == null) {
      return false;
    }
    int keyCount = pushed.groupFields().size();
    @Nullable Object[] values = new Object[keyCount + pushed.results().size()];
    for (int i = 0; i < keyCount; i++) {
      StructField key = pushed.groupFields().get(i);
      int position = pushed.dataKeys().indexOf(key.name());
      values[i] =
          position >= 0
              ? toCatalyst(partial[position], key.dataType())
              : partitionValues.get(partitionKeys.fieldIndex(key.name()), key.dataType());
    }
    for (int i = 0; i < pushed.results().size(); i++) {
      values[keyCount + i] =
          toCatalyst(partial[pushed.dataKeys().size() + i], pushed.results().get(i).type());
    }
    row = new GenericInternalRow(values);
    return true;
  }

  /** Has Spark compute one row's term, and so raise its own error for an overflow. */
  private @Nullable Object evaluate(int aggregate, Function<String, @Nullable Object> stored) {
    PushedAggregation.Result result = pushed.results().get(aggregate);
    GenericInternalRow input = new GenericInternalRow(dataSchema.size());
    result
        .aggregate()
        .term()
        .columns()
        .forEach(name ->
            input.update(
                dataSchema.fieldIndex(name),
                toCatalyst(stored.apply(name), dataSchema.apply(name).dataType())));
    Object value = requireNonNull(result.input()).eval(input);
    return value instanceof Number number ? number.longValue() : value;
  }

  private static @Nullable Object toCatalyst(@Nullable Object stored, DataType type) {
    if (stored instanceof byte[] bytes) {
      return type instanceof StringType ? UTF8String.fromBytes(bytes) : bytes;
    } else if (stored instanceof Double value) {
      return type.equals(DataTypes.FloatType) ? (Object) value.floatValue() : value;
    } else if (!(stored instanceof Long value)) {
      return stored;
    } else if (type instanceof DecimalType decimal) {
      return Decimal.apply(value.longValue(), decimal.precision(), decimal.scale());
    } else if (type.equals(DataTypes.BooleanType)) {
      return value != 0;
    } else {
      return switch (type.defaultSize()) {
        case Byte.BYTES -> (Object) value.byteValue();
        case Short.BYTES -> (Object) value.shortValue();
        case Integer.BYTES -> (Object) value.intValue();
        default -> value;
      };
    }
  }

  @Override
  public InternalRow get() {
    return row;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
