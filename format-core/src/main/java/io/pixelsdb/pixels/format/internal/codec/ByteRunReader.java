package io.pixelsdb.pixels.format.internal.codec;

import java.util.Arrays;

/** Reads byte runs: a control byte c, then one byte to repeat c + 3 times, or -c literal bytes. */
public final class ByteRunReader extends RunReader {
  public ByteRunReader(byte[] data) {
    super(data);
  }

  @Override
  int runLength() {
    int control = data[position];
    return control >= 0 ? control + RunKind.MIN_REPEAT : -control;
  }

  @Override
  void decodeRun(int length, long[] out, int offset) {
    if (data[take(1)] >= 0) {
      Arrays.fill(out, offset, offset + length, data[take(1)]);
      return;
    }
    int start = take(length);
    for (int i = 0; i < length; i++) {
      out[offset + i] = data[start + i];
    }
  }

  @Override
  void skipRun(int length) {
    take(data[take(1)] >= 0 ? 1 : length);
  }
}
