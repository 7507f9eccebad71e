package io.pixelsdb.pixels.format.read;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.concurrent.TimeUnit;

/** Shows TIME values as {@code HH:mm:ss.SSS}, for engines that have no such type. */
final class TimeToText implements Conversion {
  private static final byte[] TEMPLATE = "00:00:00.000".getBytes(UTF_8);

  /** The milliseconds that a digit at each place of the template stands for; 0 at a separator. */
  private static final int[] PLACE_VALUES = {
    36_000_000, 3_600_000, 0, 600_000, 60_000, 0, 10_000, 1000, 0, 100, 10, 1
  };

  private final ByteSink text = new ByteSink();

  @Override
  public void apply(Vector stored, Vector out, int count) {
    long[] times = ((LongVector) stored).values();
    BytesVector slices = (BytesVector) out;
    text.truncate(0);
    for (int i = 0; i < count; i++) {
      slices.starts()[i] = text.size();
      slices.lengths()[i] = TEMPLATE.length;
      long rest = stored.isNull(i) ? 0 : times[i];
      check(rest >= 0 && rest < TimeUnit.DAYS.toMillis(1), "a time lies outside the day");
      for (int place = 0; place < TEMPLATE.length; place++) {
        int digit = PLACE_VALUES[place] == 0 ? 0 : (int) rest / PLACE_VALUES[place];
        text.putByte(TEMPLATE[place] + digit);
        rest -= (long) digit * PLACE_VALUES[place];
      }
    }
    slices.setData(text.array());
  }

  @Override
  public Statistics apply(Statistics stored) {
    return stored.mapBounds(bound -> null, bound -> null);
  }
}
