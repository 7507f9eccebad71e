package io.pixelsdb.pixels.format.internal.codec;

/**
 * Writes what {@link IntegerRunReader} reads. It prefers long runs to the fewest bytes, since the
 * cost of decoding is mostly per run.
 */
public final class IntegerRunWriter {
  /** A shorter repeat stays inside the run around it. */
  private static final int MIN_USEFUL_REPEAT = 32;

  /** A run with a base or a first value spends about this many more bits than a direct one. */
  private static final int HEADER_BITS = 64;

  /** Upstream misreads a patched run whose base is this large in magnitude. */
  private static final long UPSTREAM_BASE_LIMIT = 1L << 55;

  private final boolean signed;
  private final long baseLimit;
  private long[] packed = {};

  private IntegerRunWriter(boolean signed, long baseLimit) {
    this.signed = signed;
    this.baseLimit = baseLimit;
  }

  public static IntegerRunWriter signed() {
    return new IntegerRunWriter(true, UPSTREAM_BASE_LIMIT);
  }

  /** For version 2, which upstream does not read. The bits of doubles need large bases. */
  static IntegerRunWriter signedWithAnyBase() {
    return new IntegerRunWriter(true, Long.MAX_VALUE);
  }

  /** A writer of values that are never negative. */
  public static IntegerRunWriter unsigned() {
    return new IntegerRunWriter(false, UPSTREAM_BASE_LIMIT);
  }

  public long heldBytes() {
    return (long) packed.length * Long.BYTES;
  }

  /** Writes the values in [from, to) as whole runs. */
  public void write(long[] values, int from, int to, ByteSink sink) {
    int longestRun = Math.min(to - from, RunKind.MAX_LENGTH);
    if (packed.length < longestRun) {
      packed = new long[longestRun];
    }
    int written = from;
    // A useful repeat covers two neighbouring probes, so only those are compared.
    int probeGap = MIN_USEFUL_REPEAT / 2;
    for (int probe = from; probe + probeGap < to; probe += probeGap) {
      long value = values[probe];
      if (value != values[probe + probeGap]) {
        continue;
      }
      int start = probe;
      int end = probe + 1;
      while (start > written && values[start - 1] == value) {
        start--;
      }
      while (end < to && values[end] == value) {
        end++;
      }
      if (end - start >= MIN_USEFUL_REPEAT) {
        writeRuns(values, written, start, sink);
        writeRuns(values, start, end, sink);
        written = end;
        probe = end - probeGap;
      }
    }
    writeRuns(values, written, to, sink);
  }

  private void writeRuns(long[] values, int from, int to, ByteSink sink) {
    for (int start = from; start < to; start += RunKind.MAX_LENGTH) {
      writeRun(values, start, Math.min(RunKind.MAX_LENGTH, to - start), sink);
    }
  }

  private void writeRun(long[] values, int start, int length, ByteSink sink) {
    long minimum = values[start];
    long maximum = minimum;
    for (int i = start + 1; i < start + length; i++) {
      minimum = Math.min(minimum, values[i]);
      maximum = Math.max(maximum, values[i]);
    }
    int directCode = codeFor(encode(minimum) | encode(maximum));
    // Where the range overflows, so may an offset or a step.
    if (length > 2 && maximum - minimum >= 0) {
      int offsetCode = codeFor(maximum - minimum);
      int savedBits = (BitPacking.width(directCode) - BitPacking.width(offsetCode)) * length;
      if (writeIfMonotonic(values, start, length, minimum, maximum, sink)) {
        return;
      }
      if (savedBits > HEADER_BITS && minimum > -baseLimit && minimum < baseLimit) {
        writeOffsets(values, start, length, minimum, offsetCode, sink);
        return;
      }
    }
    writeHeader(RunKind.DIRECT, directCode, length, sink);
    for (int i = 0; i < length; i++) {
      packed[i] = encode(values[start + i]);
    }
    BitPacking.pack(packed, length, BitPacking.width(directCode), sink);
  }

  private boolean writeIfMonotonic(
      long[] values, int start, int length, long minimum, long maximum, ByteSink sink) {
    long first = values[start];
    long step = values[start + 1] - first;
    if (first != (step < 0 ? maximum : minimum)
        || values[start + length - 1] != (step < 0 ? minimum : maximum)) {
      return false;
    }
    long direction = step < 0 ? -1 : 1;
    long magnitudeBits = 0;
    long unevenBits = 0;
    for (int i = 2; i < length; i++) {
      long delta = values[start + i] - values[start + i - 1];
      packed[i - 2] = direction * delta;
      magnitudeBits |= direction * delta;
      unevenBits |= delta ^ step;
    }
    if (magnitudeBits < 0) {
      return false;
    }
    // Code 0 means an even step, so one bit per step cannot be had.
    int code = unevenBits == 0 ? 0 : Math.max(1, codeFor(magnitudeBits));
    writeHeader(RunKind.DELTA, code, length, sink);
    writeVarint(encode(first), sink);
    writeVarint(zigzag(step), sink);
    if (code != 0) {
      BitPacking.pack(packed, length - 2, BitPacking.width(code), sink);
    }
    return true;
  }

  /** Writes offsets from a base: a patched run whose one required patch changes nothing. */
  private void writeOffsets(
      long[] values, int start, int length, long base, int code, ByteSink sink) {
    int baseBytes = (64 - Long.numberOfLeadingZeros(Math.abs(base))) / 8 + 1;
    long storedBase = base < 0 ? -base | 1L << (8 * baseBytes - 1) : base;
    writeHeader(RunKind.PATCHED_BASE, code, length, sink);
    sink.putByte((baseBytes - 1) << 5);
    sink.putByte(1);
    for (int i = baseBytes - 1; i >= 0; i--) {
      sink.putByte((int) (storedBase >>> (8 * i)));
    }
    for (int i = 0; i < length; i++) {
      packed[i] = values[start + i] - base;
    }
    BitPacking.pack(packed, length, BitPacking.width(code), sink);
    sink.putByte(0);
  }

  private static void writeHeader(int kind, int widthCode, int length, ByteSink sink) {
    sink.putByte(kind << 6 | widthCode << 1 | (length - 1) >>> 8);
    sink.putByte(length - 1);
  }

  private static void writeVarint(long value, ByteSink sink) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      sink.putByte((int) rest | 0x80);
    }
    sink.putByte((int) rest);
  }

  private static int codeFor(long unsignedValue) {
    return BitPacking.code(64 - Long.numberOfLeadingZeros(unsignedValue));
  }

  private long encode(long value) {
    return signed ? zigzag(value) : value;
  }

  private static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }
}
