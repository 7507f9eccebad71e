package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.codec.DecimalScaling;
import io.pixelsdb.pixels.format.internal.codec.WordUnpacker;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import org.jspecify.annotations.Nullable;

/**
 * Packed numbers. A pixel of floats or doubles begins with a byte for its scale. One of wide
 * decimals has the length of its high words, those, and then the low ones.
 */
final class PackedDecoder implements SlotDecoder {
  private final Chunk chunk;
  private final Type type;
  private final long[] scratch;
  private final WordUnpacker words;
  private final @Nullable WordUnpacker highWords;
  private int scale;

  PackedDecoder(Chunk chunk, long[] scratch) {
    this.chunk = chunk;
    this.type = chunk.metadata.type();
    this.scratch = scratch;
    this.words = new WordUnpacker(chunk.data);
    this.highWords =
        type.storage() == Type.Storage.WIDE_DECIMAL ? new WordUnpacker(chunk.data) : null;
  }

  @Override
  public void seek(int pixel) {
    int start = chunk.metadata.pixelPosition(pixel);
    int end = chunk.metadata.pixelPosition(pixel + 1);
    if (highWords != null) {
      int length = chunk.intAt(start);
      start += Integer.BYTES;
      check(length >= 0 && length <= end - start, "a pixel is too short for its values");
      highWords.seek(chunk.base + start, chunk.base + start + length);
      start += length;
    } else if (type.storage() == Type.Storage.DOUBLE) {
      scale = chunk.data[chunk.base + start++] & 0xFF;
      check(
          scale <= DecimalScaling.MAX_SCALE || scale == DecimalScaling.UNSCALED,
          "a pixel has an impossible scale");
    }
    words.seek(chunk.base + start, chunk.base + end);
  }

  @Override
  public void skip(int count) {
    words.skip(count);
    if (highWords != null) {
      highWords.skip(count);
    }
  }

  @Override
  public void read(Vector out, int offset, int count) {
    if (highWords != null) {
      highWords.read(((WideDecimalVector) out).high(), offset, count);
      words.read(((WideDecimalVector) out).low(), offset, count);
    } else if (out instanceof LongVector) {
      words.read(((LongVector) out).values(), offset, count);
    } else {
      for (int done = 0; done < count; done += scratch.length) {
        int part = Math.min(scratch.length, count - done);
        words.read(scratch, 0, part);
        toDoubles(part, ((DoubleVector) out).values(), offset + done);
      }
    }
  }

  private void toDoubles(int count, double[] out, int offset) {
    boolean areFloats = type.kind() == Type.Kind.FLOAT;
    if (scale == DecimalScaling.UNSCALED) {
      for (int i = 0; i < count; i++) {
        out[offset + i] = DecimalScaling.value(scratch[i], areFloats);
      }
      return;
    }
    double divisor = DecimalScaling.divisor(scale);
    for (int i = 0; i < count; i++) {
      double value = (double) scratch[i] / divisor;
      out[offset + i] = areFloats ? (float) value : value;
    }
  }
}
