package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts between wall-clock values and instants by a table of the zone's transitions. As in
 * {@code java.time}, a skipped time moves forward by the gap, and a repeated one means the earlier.
 */
final class ZoneShift implements Conversion {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long DAY = TimeUnit.DAYS.toMicros(1);

  /** The calendar, weekdays included, repeats after 400 years, and with it a zone's last rules. */
  private static final long CYCLE = 146_097 * DAY;

  private static final long LAST_CYCLE_START = LocalDate.of(2100, 1, 1).toEpochDay() * DAY;

  /** No two offsets of a zone differ by more. */
  private static final long MAX_JUMP = 2 * DAY;

  private static final Map<ZoneId, ZoneShift> TO_INSTANTS = new ConcurrentHashMap<>();
  private static final Map<ZoneId, ZoneShift> TO_WALL_CLOCK = new ConcurrentHashMap<>();

  /** From {@code starts[i]} on, a value is converted by adding {@code shifts[i]}. */
  private final long[] starts;

  private final long[] shifts;

  private ZoneShift(ZoneRules rules, boolean toInstants) {
    long sign = toInstants ? -MICROS_PER_SECOND : MICROS_PER_SECOND;
    Instant time = Instant.ofEpochSecond(Long.MIN_VALUE / MICROS_PER_SECOND);
    LongStream.Builder startList = LongStream.builder().add(Long.MIN_VALUE);
    LongStream.Builder shiftList =
        LongStream.builder().add(sign * rules.getOffset(time).getTotalSeconds());
    long lastSecond = (LAST_CYCLE_START + CYCLE + 2 * MAX_JUMP) / MICROS_PER_SECOND;
    for (ZoneOffsetTransition next = rules.nextTransition(time);
        next != null && next.toEpochSecond() < lastSecond;
        next = rules.nextTransition(next.getInstant())) {
      int before = next.getOffsetBefore().getTotalSeconds();
      int after = next.getOffsetAfter().getTotalSeconds();
      startList.add(
          (next.toEpochSecond() + (toInstants ? Math.max(before, after) : 0)) * MICROS_PER_SECOND);
      shiftList.add(sign * after);
    }
    starts = startList.build().toArray();
    shifts = shiftList.build().toArray();
  }

  static Conversion toInstants(ZoneId zone) {
    return TO_INSTANTS.computeIfAbsent(zone, key -> new ZoneShift(zone.getRules(), true));
  }

  static Conversion toWallClock(ZoneId zone) {
    return TO_WALL_CLOCK.computeIfAbsent(zone, key -> new ZoneShift(zone.getRules(), false));
  }

  @Override
  public void apply(Vector stored, Vector out, int count) {
    long[] values = ((LongVector) out).values();
    int period = 0;
    for (int i = 0; i < count; i++) {
      if (!out.isNull(i)) {
        long folded = fold(values[i]);
        if (folded < starts[period]
            || (period + 1 < starts.length && folded >= starts[period + 1])) {
          period = periodOf(folded);
        }
        values[i] = Math.addExact(values[i], shifts[period]);
      }
    }
  }

  /** Order is lost around a transition, so a bound takes the widest shift that applies near it. */
  @Override
  public Statistics apply(Statistics stored) {
    return stored.mapBounds(
        bound -> shiftBound((Long) bound, Math::min), bound -> shiftBound((Long) bound, Math::max));
  }

  private @Nullable Long shiftBound(long bound, LongBinaryOperator widest) {
    if (bound < Long.MIN_VALUE / 2 || bound > Long.MAX_VALUE / 2) {
      return null;
    }
    long folded = fold(bound);
    return bound
        + Arrays.stream(shifts, periodOf(folded - MAX_JUMP), periodOf(folded + MAX_JUMP) + 1)
            .reduce(widest)
            .getAsLong();
  }

  private static long fold(long micros) {
    return micros < LAST_CYCLE_START + CYCLE
        ? micros
        : LAST_CYCLE_START + (micros - LAST_CYCLE_START) % CYCLE;
  }

  private int periodOf(long micros) {
    int found = Arrays.binarySearch(starts, micros);
    return found >= 0 ? found : -found - 2;
  }
}
