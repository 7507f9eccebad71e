package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.vector.DoubleArrayVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.nio.ByteBuffer;

/** Plain numbers, dictionary ids and vectors. */
final class FixedWidthDecoder implements SlotDecoder {
  private final Chunk chunk;
  private final Slots slots;
  private final int width;
  private final ByteBuffer values;
  private int position;

  FixedWidthDecoder(Chunk chunk, Slots slots, int width) {
    check(
        (long) slots.total() * width <= chunk.metadata.nullsOffset(),
        "it is too short for its values");
    this.chunk = chunk;
    this.slots = slots;
    this.width = width;
    this.values = chunk.view(0, chunk.metadata.nullsOffset());
  }

  @Override
  public void seek(int pixel) {
    position = slots.before(pixel) * width;
    check(
        position == chunk.metadata.pixelPosition(pixel)
            && slots.before(pixel + 1) * width <= chunk.metadata.pixelPosition(pixel + 1),
        "a pixel's position does not fit its number of values");
  }

  @Override
  public void skip(int count) {
    position += count * width;
  }

  @Override
  public void read(Vector out, int offset, int count) {
    values.position(position);
    if (out instanceof LongVector) {
      readIntegers(((LongVector) out).values(), offset, count);
    } else if (out instanceof DoubleVector) {
      readDoubles(((DoubleVector) out).values(), offset, count);
    } else if (out instanceof WideDecimalVector) {
      readWideDecimals((WideDecimalVector) out, offset, count);
    } else {
      DoubleArrayVector arrays = (DoubleArrayVector) out;
      int dimension = width / Double.BYTES;
      arrays.setDimension(dimension);
      values.asDoubleBuffer().get(arrays.elements(), offset * dimension, count * dimension);
    }
    skip(count);
  }

  private void readIntegers(long[] out, int offset, int count) {
    ByteBuffer in = values;
    int start = position;
    if (width == Long.BYTES) {
      in.asLongBuffer().get(out, offset, count);
    } else if (width == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        out[offset + i] = in.getInt(start + i * Integer.BYTES);
      }
    } else if (width == Short.BYTES) {
      for (int i = 0; i < count; i++) {
        out[offset + i] = in.getShort(start + i * Short.BYTES);
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[offset + i] = in.get(start + i);
      }
    }
  }

  private void readDoubles(double[] out, int offset, int count) {
    if (width == Double.BYTES) {
      values.asDoubleBuffer().get(out, offset, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      out[offset + i] = values.getFloat(position + i * Float.BYTES);
    }
  }

  private void readWideDecimals(WideDecimalVector out, int offset, int count) {
    long[] high = out.high();
    long[] low = out.low();
    for (int i = 0; i < count; i++) {
      high[offset + i] = values.getLong(position + i * 16);
      low[offset + i] = values.getLong(position + i * 16 + 8);
    }
  }
}
