package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import java.io.IOException;

/** Stores each value, and after the bitmaps a 32-bit start for each. */
final class PlainBytesColumnWriter extends BytesColumnWriter {
  private final ByteSink starts = new ByteSink();
  private int finishedBytes;

  PlainBytesColumnWriter(Column column, WriteOptions options, Meter meter) {
    super(column, options, meter);
  }

  @Override
  ByteSink area() {
    return values;
  }

  @Override
  int nextPixelPosition() {
    return finishedBytes;
  }

  @Override
  void encodeValues() {
    starts.extendAsBuffer(valueCount * Integer.BYTES).asIntBuffer().put(offsets, 0, valueCount);
    finishedBytes = values.size();
  }

  @Override
  Wire.ChunkEncoding finishEncoding(ChunkOutput out, Wire.ChunkIndex.Builder index)
      throws IOException {
    starts.putInt(finishedBytes);
    starts.putInt(out.chunkLength());
    out.write(starts);
    starts.truncate(0);
    finishedBytes = 0;
    return encoding(Layout.ENCODING_NONE);
  }

  @Override
  long pendingBytes() {
    return starts.size() + (long) valueCount * Integer.BYTES;
  }

  @Override
  long arrayBytes() {
    return starts.array().length + (long) offsets.length * Integer.BYTES;
  }
}
