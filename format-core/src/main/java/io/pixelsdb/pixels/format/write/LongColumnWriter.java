package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.BloomFilter;
import io.pixelsdb.pixels.format.internal.codec.ByteRunWriter;
import io.pixelsdb.pixels.format.internal.codec.IntegerRunWriter;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Booleans, integers, dates, times and decimals of up to 18 digits. */
class LongColumnWriter extends FixedWidthColumnWriter {
  private final IntegerRunWriter runWriter = IntegerRunWriter.signed();
  private final long lowest;
  private final long highest;
  private boolean usesRuns;

  LongColumnWriter(Column column, WriteOptions options) {
    super(column, options);
    switch (column.type().kind()) {
      case BOOLEAN:
        lowest = 0;
        highest = 1;
        break;
      case TIME:
        lowest = 0;
        highest = TimeUnit.DAYS.toMillis(1) - 1;
        break;
      case DECIMAL:
        highest = BigInteger.TEN.pow(column.type().precision()).longValue() - 1;
        lowest = -highest;
        break;
      default:
        lowest = -1L << (8 * width - 1);
        highest = ~lowest;
    }
  }

  @Override
  public void addLong(long value) {
    addWord(value);
  }

  @Override
  void addValues(Vector vector, int from, int to) {
    if (words.length < valueCount + to - from) {
      words = Arrays.copyOf(words, Math.max(grownCapacity(), valueCount + to - from));
    }
    System.arraycopy(((LongVector) vector).values(), from, words, valueCount, to - from);
    valueCount += to - from;
  }

  @Override
  void encodePixel(Wire.ColumnStatistic.Builder statistic) {
    summarize(statistic);
    for (int i = 0; bloomFilter != null && i < valueCount; i++) {
      bloomFilter.add(BloomFilter.hash(words[i]));
    }
    if (column.type().equals(Type.BOOLEAN)) {
      // Upstream cannot read an unpadded chunk that is all null.
      padded = true;
      words = withNullSlots(words);
      values.putBits(words, rowCount());
      return;
    } else if (packer != null) {
      packer.write(words, valueCount, values);
      return;
    }
    if (isFirstPixel()) {
      usesRuns = chooseRuns();
      // Upstream's C++ reader takes decimals as padded whatever the flag says.
      padded = !usesRuns && (column.type().kind() == Type.Kind.DECIMAL || isMostlyValues());
    }
    if (usesRuns) {
      encodeRuns();
    } else {
      encodePlain();
    }
  }

  private boolean chooseRuns() {
    if (column.type().equals(Type.SMALLINT)) {
      // Upstream's versions disagree on the width of a plain one.
      return true;
    } else if (!WireTypes.allowsRuns(column.type())) {
      return false;
    } else if (options.level() != WriteOptions.Level.BY_DATA) {
      return options.level() == WriteOptions.Level.RUNS;
    }
    // Plain values decode faster, so runs must save an eighth of the first pixel.
    encodeRuns();
    long runBytes = values.size();
    values.truncate(0);
    return runBytes * 8 <= 7L * valueCount * width;
  }

  private void encodeRuns() {
    if (width == 1) {
      ByteRunWriter.write(words, valueCount, values);
    } else {
      runWriter.write(words, 0, valueCount, values);
    }
  }

  private void summarize(Wire.ColumnStatistic.Builder statistic) {
    long minimum = Long.MAX_VALUE;
    long maximum = Long.MIN_VALUE;
    long sum = 0;
    for (int i = 0; i < valueCount; i++) {
      minimum = Math.min(minimum, words[i]);
      maximum = Math.max(maximum, words[i]);
      sum += words[i];
    }
    if (minimum < lowest || maximum > highest) {
      throw doesNotFit(
          BigDecimal.valueOf(minimum < lowest ? minimum : maximum, column.type().scale()));
    }
    Wire.IntegerStatistic.Builder bounds = Wire.IntegerStatistic.newBuilder();
    if (valueCount > 0) {
      bounds.setMinimum(minimum).setMaximum(maximum);
    }
    switch (column.type().kind()) {
      case BOOLEAN:
        statistic.setBooleans(Wire.BucketStatistic.newBuilder().addCounts(sum));
        break;
      case DATE:
        statistic.setDates(bounds);
        break;
      case TIME:
        statistic.setTimes(bounds);
        break;
      case TIMESTAMP:
      case INSTANT:
        statistic.setTimestamps(bounds);
        break;
      default:
        long safe = Long.MAX_VALUE / Math.max(1, valueCount);
        statistic.setIntegers(minimum >= -safe && maximum <= safe ? bounds.setSum(sum) : bounds);
    }
  }

  @Override
  int unpackedEncoding() {
    return usesRuns ? Layout.ENCODING_RUNLENGTH : Layout.ENCODING_NONE;
  }

  @Override
  long arrayBytes() {
    return super.arrayBytes() + runWriter.heldBytes();
  }
}
