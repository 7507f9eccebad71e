package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;

/** Takes the trailing spaces off CHAR values, and pads them anew if the reader wants that. */
final class CharPadding implements Conversion {
  private final int paddedLength;
  private final ByteSink padded = new ByteSink();

  /** Pads to this many characters; 0 only trims. */
  CharPadding(int paddedLength) {
    this.paddedLength = paddedLength;
  }

  @Override
  public void apply(Vector stored, Vector out, int count) {
    BytesVector text = (BytesVector) out;
    byte[] data = text.data();
    int[] starts = text.starts();
    int[] lengths = text.lengths();
    for (int i = 0; i < count; i++) {
      lengths[i] = Slices.lengthWithoutTrailingSpaces(data, starts[i], lengths[i]);
    }
    if (paddedLength == 0) {
      return;
    }
    padded.truncate(0);
    for (int i = 0; i < count; i++) {
      int start = padded.size();
      padded.put(data, starts[i], lengths[i]);
      int spaces =
          padded.extend(
              Math.max(0, paddedLength - Slices.characterCount(data, starts[i], lengths[i])));
      Arrays.fill(padded.array(), spaces, padded.size(), (byte) ' ');
      starts[i] = start;
      lengths[i] = padded.size() - start;
    }
    text.setData(padded.array());
  }

  /** Spaces can change the order only from a bound's first space or control character on. */
  @Override
  public Statistics apply(Statistics stored) {
    return stored.mapBounds(
        bound -> Arrays.copyOf((byte[]) bound, firstWordLength((byte[]) bound)),
        bound -> Slices.aboveAllWithPrefix((byte[]) bound, firstWordLength((byte[]) bound)));
  }

  private static int firstWordLength(byte[] text) {
    int length = 0;
    while (length < text.length && (text[length] & 0xFF) > ' ') {
      length++;
    }
    return length;
  }
}
