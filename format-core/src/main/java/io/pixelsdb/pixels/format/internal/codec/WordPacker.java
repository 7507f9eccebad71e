package io.pixelsdb.pixels.format.internal.codec;

/**
 * Writes a pixel's 64-bit words as runs, or as a dictionary if that is clearly shorter.
 *
 * <pre>
 * number of entries N, 16 bits | N = 0: signed runs of the words
 *                              | N > 0: signed runs of the entries, unsigned runs of ids
 * </pre>
 */
public final class WordPacker {
  static final int MAX_ENTRIES = 1024;
  private static final int TABLE_BITS = 12;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final IntegerRunWriter signed = IntegerRunWriter.signedWithAnyBase();
  private final IntegerRunWriter unsigned = IntegerRunWriter.unsigned();

  /** The chunk's first pixel with values is the sample that decides whether dictionaries pay. */
  private boolean sampled;

  private boolean usesDictionary;

  public void write(long[] words, int count, ByteSink sink) {
    int start = sink.size();
    if (usesDictionary && writeDictionary(words, count, sink)) {
      return;
    }
    sink.putShort(0);
    signed.write(words, 0, count, sink);
    if (!sampled && count > 0) {
      sampled = true;
      ByteSink trial = new ByteSink();
      // A dictionary costs a reader one more pass, so it must save an eighth.
      usesDictionary =
          writeDictionary(words, count, trial) && trial.size() * 8L <= 7L * (sink.size() - start);
      if (usesDictionary) {
        sink.truncate(start);
        sink.put(trial.array(), 0, trial.size());
      }
    }
  }

  /** Forgets what the sample showed. */
  public void endChunk() {
    sampled = false;
    usesDictionary = false;
  }

  public long heldBytes() {
    return signed.heldBytes() + unsigned.heldBytes();
  }

  /** Writes nothing, and returns false, unless the words have few distinct values. */
  private boolean writeDictionary(long[] words, int count, ByteSink sink) {
    long[] entries = new long[Math.min(MAX_ENTRIES, count / 2)];
    long[] ids = new long[count];
    // Open addressing. A cell is 0, or an id plus 1.
    short[] table = new short[1 << TABLE_BITS];
    int size = 0;
    for (int i = 0; i < count; i++) {
      int place = (int) ((words[i] * MULTIPLIER) >>> (Long.SIZE - TABLE_BITS));
      while (table[place] != 0 && entries[table[place] - 1] != words[i]) {
        place = (place + 1) & (table.length - 1);
      }
      if (table[place] == 0) {
        if (size == entries.length) {
          return false;
        }
        entries[size++] = words[i];
        table[place] = (short) size;
      }
      ids[i] = table[place] - 1L;
    }
    sink.putShort(size);
    signed.write(entries, 0, size, sink);
    unsigned.write(ids, 0, count, sink);
    return true;
  }
}
