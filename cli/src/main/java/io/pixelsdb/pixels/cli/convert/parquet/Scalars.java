package io.pixelsdb.pixels.cli.convert.parquet;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.convert.TypedImporter;
import io.pixelsdb.pixels.cli.text.Timestamps;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import org.apache.orc.impl.DateUtils;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Chooses the type for each of Parquet's primitives, and converts their values. */
final class Scalars {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_AT_1900 = -2_208_988_800L;

  /** Whether the writer used the Julian calendar before 1582, and Java's older zone rules. */
  private final boolean isHybrid;

  private final boolean isInt96Hybrid;
  private final boolean truncatesNanos;

  Scalars(Map<String, String> properties, boolean truncatesNanos) {
    String spark = properties.getOrDefault("org.apache.spark.version", "");
    this.isHybrid =
        spark.matches("[12]\\..*")
            || properties.containsKey("org.apache.spark.legacyDateTime")
            || "false".equals(properties.get("writer.date.proleptic"));
    this.isInt96Hybrid =
        spark.matches("([12]|3\\.0)\\..*")
            || properties.containsKey("org.apache.spark.legacyINT96")
            || "true".equals(properties.get("writer.zone.conversion.legacy"));
    this.truncatesNanos = truncatesNanos;
  }

  Field field(PrimitiveType primitive, String path) {
    LogicalTypeAnnotation meaning = primitive.getLogicalTypeAnnotation();
    return switch (meaning) {
      case DecimalLogicalTypeAnnotation decimal when decimal.getPrecision() <= 38 -> {
        Type type = Type.decimal(decimal.getPrecision(), decimal.getScale());
        yield new Scalar(
            type, path, decimalAdder(type), (out, value) -> addDecimal(out, value, type));
      }
      case IntLogicalTypeAnnotation integer -> integer(integer, path);
      case DateLogicalTypeAnnotation _ ->
          number(
              Type.DATE,
              path,
              days -> isHybrid ? DateUtils.convertDateToProleptic((int) days) : days);
      case TimeLogicalTypeAnnotation time -> {
        long perMilli = perSecond(time.getUnit()) / 1000;
        yield number(Type.TIME, path, value -> millis(value, perMilli));
      }
      case TimestampLogicalTypeAnnotation timestamp -> timestamp(timestamp, path);
      case null, default -> unconverted(primitive, path);
    };
  }

  private Field timestamp(TimestampLogicalTypeAnnotation timestamp, String path) {
    long perSecond = perSecond(timestamp.getUnit());
    boolean isInstant = timestamp.isAdjustedToUTC();
    return number(
        isInstant ? Type.INSTANT : Type.TIMESTAMP,
        path,
        value ->
            micros(
                Math.floorDiv(value, perSecond),
                Math.floorMod(value, perSecond) * (1_000_000_000 / perSecond),
                isHybrid && isInstant));
  }

  private Field unconverted(PrimitiveType primitive, String path) {
    LogicalTypeAnnotation meaning = primitive.getLogicalTypeAnnotation();
    return switch (meaning == null ? "" : meaning.toString()) {
      case "", "BSON", "UNKNOWN" -> plain(primitive, path);
      case "STRING", "ENUM", "JSON" -> bytes(Type.STRING, path, Scalars::addBytes);
      case "UUID" -> bytes(Type.STRING, path, Scalars::addUuid);
      default -> throw Column.cannotStore(path, requireNonNull(meaning));
    };
  }

  private Field plain(PrimitiveType primitive, String path) {
    return switch (primitive.getPrimitiveTypeName()) {
      case BOOLEAN -> number(Type.BOOLEAN, path, value -> value);
      case INT32 -> number(Type.INT, path, value -> value);
      case INT64 -> number(Type.BIGINT, path, value -> value);
      case FLOAT -> number(Type.FLOAT, path, value -> value);
      case DOUBLE -> number(Type.DOUBLE, path, value -> value);
      case INT96 -> bytes(Type.INSTANT, path, this::addInt96);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(Type.BINARY, path, Scalars::addBytes);
    };
  }

  /** An unsigned type becomes the next larger one. */
  private static Field integer(IntLogicalTypeAnnotation integer, String path) {
    int bits = integer.getBitWidth();
    long mask = integer.isSigned() ? -1 : -1L >>> (Long.SIZE - bits);
    return switch (integer.isSigned() ? bits : 2 * bits) {
      case 8 -> number(Type.TINYINT, path, value -> value);
      case 16 -> number(Type.SMALLINT, path, value -> value & mask);
      case 32 -> number(Type.INT, path, value -> value & mask);
      case 64 -> number(Type.BIGINT, path, value -> value & mask);
      default ->
          new Scalar(
              Type.decimal(20, 0),
              path,
              (out, value) -> out.addWideDecimal(0, value),
              Scalars::addBytes);
    };
  }

  private static ObjLongConsumer<ColumnWriter> decimalAdder(Type type) {
    return type.storage() == Type.Storage.LONG
        ? ColumnWriter::addLong
        : (out, value) -> out.addWideDecimal(value >> 63, value);
  }

  private static void addDecimal(ColumnWriter out, Binary value, Type type) {
    out.addObject(new BigDecimal(new BigInteger(value.getBytesUnsafe()), type.scale()));
  }

  private static long perSecond(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1000;
      case MICROS -> 1_000_000;
      case NANOS -> 1_000_000_000;
    };
  }

  private static long millis(long time, long perMilli) {
    if (time % perMilli != 0) {
      throw new IllegalArgumentException(
          LocalTime.ofNanoOfDay(time * (1_000_000 / perMilli))
              + " is finer than the milliseconds that Pixels stores");
    }
    return time / perMilli;
  }

  private void addInt96(ColumnWriter out, Binary value) {
    ByteBuffer bytes = value.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    long days = bytes.getInt() - JULIAN_DAY_OF_1970;
    out.addLong(micros(TimeUnit.DAYS.toSeconds(days), nanos, isInt96Hybrid));
  }

  private long micros(long seconds, long nanos, boolean isHybrid) {
    if (isHybrid && seconds < SECONDS_AT_1900) {
      throw new IllegalArgumentException(
          "a timestamp before 1900 depends on the legacy calendar and zone of its writer. Copy the"
              + " table with that engine");
    }
    return Timestamps.micros(seconds, nanos, truncatesNanos);
  }

  private static void addBytes(ColumnWriter out, Binary value) {
    byte[] bytes = value.getBytesUnsafe();
    out.addBytes(bytes, 0, bytes.length);
  }

  private static void addUuid(ColumnWriter out, Binary value) {
    ByteBuffer bytes = value.toByteBuffer();
    out.addObject(new UUID(bytes.getLong(), bytes.getLong()).toString());
  }

  private static Field number(Type type, String path, LongUnaryOperator conversion) {
    return new Scalar(
        type, path, (out, value) -> out.addLong(conversion.applyAsLong(value)), Scalars::addBytes);
  }

  private static Field bytes(Type type, String path, BiConsumer<ColumnWriter, Binary> adder) {
    return new Scalar(type, path, ColumnWriter::addLong, adder);
  }

  private static final class Scalar extends Field {
    private final PrimitiveConverter converter;

    Scalar(
        Type type,
        String path,
        ObjLongConsumer<ColumnWriter> ofNumber,
        BiConsumer<ColumnWriter, Binary> ofBytes) {
      super(type);
      this.converter =
          new PrimitiveConverter() {
            @Override
            public void addBoolean(boolean value) {
              addLong(value ? 1 : 0);
            }

            @Override
            public void addInt(int value) {
              addLong(value);
            }

            @Override
            public void addLong(long value) {
              count++;
              try {
                ofNumber.accept(out(), value);
              } catch (IllegalArgumentException e) {
                throw TypedImporter.inColumn(path, e);
              }
            }

            @Override
            public void addFloat(float value) {
              addDouble(value);
            }

            @Override
            public void addDouble(double value) {
              count++;
              out().addDouble(value);
            }

            @Override
            public void addBinary(Binary value) {
              count++;
              try {
                ofBytes.accept(out(), value);
              } catch (IllegalArgumentException e) {
                throw TypedImporter.inColumn(path, e);
              }
            }
          };
    }

    @Override
    Converter converter() {
      return converter;
    }
  }
}
