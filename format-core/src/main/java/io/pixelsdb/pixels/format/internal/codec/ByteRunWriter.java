package io.pixelsdb.pixels.format.internal.codec;

/** Writes what {@link ByteRunReader} reads. */
public final class ByteRunWriter {
  private static final int MAX_REPEAT = 127 + RunKind.MIN_REPEAT;
  private static final int MAX_LITERALS = 128;

  /** Shorter repeats save too little to pay for a run of their own when decoding. */
  private static final int MIN_USEFUL_REPEAT = 8;

  private ByteRunWriter() {}

  public static void write(long[] values, int count, ByteSink sink) {
    int written = 0;
    for (int start = 0; start < count; ) {
      int end = start + 1;
      while (end < count && end - start < MAX_REPEAT && values[end] == values[start]) {
        end++;
      }
      if (end - start >= MIN_USEFUL_REPEAT) {
        writeLiterals(values, written, start, sink);
        sink.putByte(end - start - RunKind.MIN_REPEAT);
        sink.putByte((int) values[start]);
        written = end;
      }
      start = end;
    }
    writeLiterals(values, written, count, sink);
  }

  private static void writeLiterals(long[] values, int from, int to, ByteSink sink) {
    for (int start = from; start < to; start += MAX_LITERALS) {
      int length = Math.min(MAX_LITERALS, to - start);
      sink.putByte(-length);
      int position = sink.extend(length);
      byte[] out = sink.array();
      for (int i = 0; i < length; i++) {
        out[position + i] = (byte) values[start + i];
      }
    }
  }
}
