package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.IntegerRunWriter;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Stores text or binary as a dictionary and ids. Once values prove mostly distinct it stops looking
 * for duplicates and gives each its own entry. That is as cheap as plain text, which upstream's
 * Trino connector cannot read beside encoded columns.
 */
final class DictionaryColumnWriter extends BytesColumnWriter {
  /** Fewer values say too little about the rest of the chunk. */
  private static final int MIN_SAMPLE = 256;

  private static final double MAX_DISTINCT_SHARE = 0.9;

  private final boolean usesRuns;
  private final IntegerRunWriter runWriter = IntegerRunWriter.unsigned();
  private final DistinctValues distinct = new DistinctValues();
  private final ByteSink entries = new ByteSink();

  /** A 0, and then the end of each entry. */
  private final ByteSink starts = new ByteSink();

  /** The pixel's ids, and later the ends of its new entries. */
  private long[] numbers = {};

  private int entryCount;
  private long chunkValueCount;
  private boolean deduplicates = true;

  // Where each pixel's entries and their ends begin, kept while each value has its own entry.
  private final List<Integer> entryPositions = new ArrayList<>();
  private final List<Integer> endRunPositions = new ArrayList<>();
  private int finishedEntryBytes;

  DictionaryColumnWriter(Column column, WriteOptions options, Meter meter) {
    super(column, options, meter);
    this.usesRuns = options.level() != WriteOptions.Level.DICTIONARIES;
  }

  @Override
  ByteSink area() {
    return entries;
  }

  /**
   * Finds the pixel's duplicates, or gives that up, so that bounds need only its distinct values.
   */
  @Override
  int[] representatives() {
    if (numbers.length < valueCount) {
      numbers = new long[offsets.length];
    }
    chunkValueCount += valueCount;
    if (deduplicates) {
      distinct.assignIds(entries, offsets, valueCount, numbers);
      deduplicates =
          chunkValueCount < MIN_SAMPLE
              || distinct.size() <= MAX_DISTINCT_SHARE * (double) chunkValueCount;
    }
    if (!deduplicates || distinct.size() > valueCount) {
      return super.representatives();
    }
    int[] placeOfId = new int[distinct.size()];
    for (int i = 0; i < valueCount; i++) {
      placeOfId[(int) numbers[i]] = i;
    }
    // An id that the pixel lacks keeps place 0, which is one of its values all the same.

    return placeOfId;
  }

  @Override
  void encodeValues() {
    if (isFirstPixel()) {
      encodeNumbers(new long[] {0}, 1, starts);
    }
    entryPositions.add(finishedEntryBytes);
    endRunPositions.add(starts.size());

    int newEntries = deduplicates ? distinct.size() - entryCount : valueCount;
    if (!deduplicates) {
      for (int i = 0; i < valueCount; i++) {
        numbers[i] = (long) entryCount + i;
      }
    }
    encodeNumbers(numbers, valueCount, values);

    if (deduplicates) {
      distinct.compact(entries, entryCount, finishedEntryBytes, numbers);
    } else {
      for (int i = 0; i < valueCount; i++) {
        numbers[i] = offsets[i + 1];
      }
    }
    encodeNumbers(numbers, newEntries, starts);
    entryCount += newEntries;
    finishedEntryBytes = entries.size();
  }

  private void encodeNumbers(long[] numbers, int count, ByteSink sink) {
    if (usesRuns) {
      runWriter.write(numbers, 0, count, sink);
      return;
    }
    for (int i = 0; i < count; i++) {
      sink.putInt((int) numbers[i]);
    }
  }

  @Override
  Wire.ChunkEncoding finishEncoding(ChunkOutput out, Wire.ChunkIndex.Builder index)
      throws IOException {
    int entriesOffset = out.chunkLength();
    int startsOffset = entriesOffset + entries.size();
    boolean hasEntryPerValue = usesRuns && entryCount == chunkValueCount;
    if (hasEntryPerValue) {
      entryPositions.add(entries.size());
      endRunPositions.add(starts.size());
      entryPositions.forEach(position -> index.addPixelEntryPositions(entriesOffset + position));
      endRunPositions.forEach(position -> index.addPixelEndRunPositions(startsOffset + position));
    }
    starts.putInt(entriesOffset);
    starts.putInt(startsOffset);
    out.write(entries, hasEntryPerValue ? entryPositions : Collections.emptyList());
    out.write(starts, hasEntryPerValue ? endRunPositions : Collections.emptyList());

    Wire.ChunkEncoding.Builder encoding =
        encoding(Layout.ENCODING_DICTIONARY).toBuilder().setDictionarySize(entryCount);
    if (usesRuns) {
      encoding.setCascade(encoding(Layout.ENCODING_RUNLENGTH));
    }
    distinct.clear();
    deduplicates = true;
    entries.truncate(0);
    starts.truncate(0);
    entryPositions.clear();
    endRunPositions.clear();
    entryCount = 0;
    chunkValueCount = 0;
    finishedEntryBytes = 0;
    return encoding.build();
  }

  @Override
  long pendingBytes() {
    return (long) entries.size() + starts.size() + valueCount;
  }

  @Override
  long arrayBytes() {
    return (long) entries.array().length
        + starts.array().length
        + 4L * offsets.length
        + 8L * numbers.length
        + distinct.heldBytes()
        + runWriter.heldBytes();
  }
}
