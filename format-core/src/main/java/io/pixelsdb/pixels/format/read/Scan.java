package io.pixelsdb.pixels.format.read;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to read from a file. Start from {@link #ALL}; each method returns a changed copy. */
@AutoValue
public abstract class Scan implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Every row and column, with the file's own types. */
  public static final Scan ALL =
      new AutoValue_Scan.Builder()
          .filter(Filter.TRUE)
          .zone(ZoneOffset.UTC)
          .padsChar(false)
          .limit(Long.MAX_VALUE)
          .startOffset(0)
          .endOffset(Long.MAX_VALUE)
          .build();

  Scan() {}

  abstract @Nullable List<String> columns();

  abstract @Nullable Schema shape();

  public abstract Filter filter();

  abstract @Nullable ReadSchema readSchema();

  abstract ZoneId zone();

  abstract boolean padsChar();

  abstract long limit();

  abstract long startOffset();

  abstract long endOffset();

  abstract Builder toBuilder();

  /**
   * Returns only these columns, in this order. With none, batches only count rows. A name that no
   * column has may be the path of a struct's field, such as {@code address.city}.
   */
  public final Scan select(String... columns) {
    return select(Arrays.asList(columns));
  }

  public final Scan select(List<String> columns) {
    return toBuilder().columns(new ArrayList<>(columns)).shape(null).build();
  }

  /**
   * Returns only these columns and, at any depth, only these fields of structs. No other is read.
   * Only names and nesting count: values keep the types of the file, or of {@link #as}.
   */
  public final Scan select(Schema shape) {
    return toBuilder()
        .columns(shape.columns().stream().map(Column::name).collect(toList()))
        .shape(shape)
        .build();
  }

  /**
   * Returns only the rows that pass this filter and any earlier one. Its columns need not be
   * selected.
   */
  public final Scan where(Filter filter) {
    return toBuilder().filter(filter().and(filter)).build();
  }

  /** Returns no more than this many rows. */
  public final Scan first(long rows) {
    return toBuilder().limit(rows).build();
  }

  /** Reads the file as if it had these columns; selection and filter then refer to them. */
  public final Scan as(Schema schema) {
    return as(ReadSchema.of(schema));
  }

  public final Scan as(ReadSchema schema) {
    return toBuilder().readSchema(schema).build();
  }

  /** Sets the zone that converts between wall-clock values and instants. It is UTC unless set. */
  public final Scan inZone(ZoneId zone) {
    return toBuilder().zone(zone).build();
  }

  /** Pads CHAR values with spaces to their length, before filtering. Otherwise they have none. */
  public final Scan withPaddedChar() {
    return toBuilder().padsChar(true).build();
  }

  /**
   * Reads only the row groups that belong to bytes [start, start + length) of the file. Any ranges
   * that cover a file once yield each row once.
   */
  public final Scan inRange(long start, long length) {
    return toBuilder()
        .startOffset(start)
        .endOffset(start + Math.min(length, Long.MAX_VALUE - start))
        .build();
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder columns(@Nullable List<String> value);

    abstract Builder shape(@Nullable Schema value);

    abstract Builder filter(Filter value);

    abstract Builder readSchema(@Nullable ReadSchema value);

    abstract Builder zone(ZoneId value);

    abstract Builder padsChar(boolean value);

    abstract Builder limit(long value);

    abstract Builder startOffset(long value);

    abstract Builder endOffset(long value);

    abstract Scan build();
  }
}
