package io.pixelsdb.pixels.format.internal.metadata;

import com.google.auto.value.AutoValue;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Type;
import org.jspecify.annotations.Nullable;

/** Exact facts about a column in a row group, each null where it is not known. */
@AutoValue
public abstract class Summary {
  public static final Summary UNKNOWN = new AutoValue_Summary(null, null, null, null);
  public static final Summary ALL_NULL = new AutoValue_Summary(0L, null, null, null);

  Summary() {}

  /** The rows that are not null. */
  public abstract @Nullable Long valueCount();

  /** A value of the column, in the form of {@link Statistics#minimum}. */
  public abstract @Nullable Object minimum();

  public abstract @Nullable Object maximum();

  /** Of integers or unscaled decimals. */
  public abstract @Nullable Long sum();

  /** What still holds when the values are converted. */
  public final Summary countOnly() {
    return new AutoValue_Summary(valueCount(), null, null, null);
  }

  static Summary of(
      Wire.ColumnStatistic message, Statistics bounds, Type type, boolean marked, long rowCount) {
    // Upstream counts no nulls, and lets padded ones into its bounds as zeros.
    if (!marked && bounds.mayHaveNulls()) {
      return UNKNOWN;
    }
    boolean tight =
        type.storage() == Type.Storage.LONG
            || (marked && type.isText() && !message.getStrings().getLoose());
    // Bounds of doubles say nothing of a zero's sign, and nothing at all beside a NaN.
    if (marked && type.storage() == Type.Storage.DOUBLE && bounds.maximum() != null) {
      tight = message.getDoubles().getMinimum() != 0 && message.getDoubles().getMaximum() != 0;
    }
    if (type.kind() == Type.Kind.BOOLEAN && message.getBooleans().getCountsCount() != 1) {
      tight = false;
    }
    return new AutoValue_Summary(
        rowCount - (marked ? message.getNullCount() : 0),
        tight ? bounds.minimum() : null,
        tight ? bounds.maximum() : null,
        message.getIntegers().hasSum() && type.storage() == Type.Storage.LONG
            ? message.getIntegers().getSum()
            : null);
  }
}
