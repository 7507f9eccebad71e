package io.pixelsdb.pixels.format.write;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.util.Optional;

/** Finds bounds for text, in the order of its bytes. They are short, and valid UTF-8. */
final class TextBounds {
  private static final int MAX_BOUND_BYTES = 64;

  private TextBounds() {}

  /** Returns the statistic of some of the values that lie between the offsets. */
  static Wire.StringStatistic of(ByteSink area, int[] offsets, int[] indexes) {
    Wire.StringStatistic.Builder statistic = Wire.StringStatistic.newBuilder();
    if (indexes.length == 0) {
      return statistic.build();
    }
    int least = indexes[0];
    int greatest = least;
    long leastHead = head(area, offsets, least);
    long greatestHead = leastHead;
    for (int i : indexes) {
      long head = head(area, offsets, i);
      if (head <= leastHead
          && (head < leastHead || compareWithSameHead(area, offsets, i, least) < 0)) {
        least = i;
        leastHead = head;
      }
      if (head >= greatestHead
          && (head > greatestHead || compareWithSameHead(area, offsets, i, greatest) > 0)) {
        greatest = i;
        greatestHead = head;
      }
    }

    ByteString minimum = validPrefix(area, offsets, least);
    ByteString maximum = validPrefix(area, offsets, greatest);
    boolean wholeMaximum = maximum.size() == offsets[greatest + 1] - offsets[greatest];
    if (!wholeMaximum || minimum.size() < offsets[least + 1] - offsets[least]) {
      statistic.setLoose(true);
    }
    (wholeMaximum ? Optional.of(maximum) : successor(maximum.toStringUtf8()))
        .ifPresent(statistic::setMaximum);
    return statistic.setMinimum(minimum).build();
  }

  /** A value's first 8 bytes, filled up with zeros, as a long of the same order. */
  private static long head(ByteSink area, int[] offsets, int index) {
    int missing = Long.BYTES - Math.min(Long.BYTES, offsets[index + 1] - offsets[index]);
    long mask = -1L << (4 * missing) << (4 * missing);
    return (Long.reverseBytes(area.view().getLong(offsets[index])) & mask) ^ Long.MIN_VALUE;
  }

  private static int compareWithSameHead(ByteSink area, int[] offsets, int left, int right) {
    int leftLength = offsets[left + 1] - offsets[left];
    int rightLength = offsets[right + 1] - offsets[right];
    int same = Math.min(Long.BYTES, Math.min(leftLength, rightLength));
    return Slices.compare(
        area.array(),
        offsets[left] + same,
        leftLength - same,
        area.array(),
        offsets[right] + same,
        rightLength - same);
  }

  private static ByteString validPrefix(ByteSink area, int[] offsets, int index) {
    ByteString prefix =
        ByteString.copyFrom(
            area.array(),
            offsets[index],
            Math.min(MAX_BOUND_BYTES, offsets[index + 1] - offsets[index]));
    while (!prefix.isValidUtf8()) {
      prefix = prefix.substring(0, prefix.size() - 1);
    }
    return prefix;
  }

  /** Short text that is above everything with this prefix, if there is any. */
  private static Optional<ByteString> successor(String prefix) {
    int[] characters = prefix.codePoints().toArray();
    for (int last = characters.length - 1; last >= 0; last--) {
      if (characters[last] < Character.MAX_CODE_POINT) {
        characters[last] =
            characters[last] == Character.MIN_SURROGATE - 1
                ? Character.MAX_SURROGATE + 1
                : characters[last] + 1;
        return Optional.of(ByteString.copyFromUtf8(new String(characters, 0, last + 1)));
      }
    }
    return Optional.empty();
  }
}
