package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;
import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.Encoding;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The dictionary at the end of a chunk.
 *
 * <pre>
 * entries | N + 1 starts | offset of entries, offset of starts (32 bits each)
 * </pre>
 */
public final class DictionaryPage {
  /** Among run-length coded starts, the place of about every so many is noted. */
  private static final int MARK_INTERVAL = 512;

  /** Picking one entry costs at most as much as decoding this many in bulk. */
  private static final int PICK_COST = 4 * MARK_INTERVAL;

  /** Whether ids and starts are run-length coded. */
  final boolean hasRuns;

  private final Chunk chunk;
  private final long[] scratch;
  private final int size;
  private final long storedStarts;
  private final int entriesOffset;
  private final int startsOffset;
  private final int startsEnd;

  /** By the number of a start, the place in the buffer of the run that begins with it. */
  private final NavigableMap<Long, Integer> marks = new TreeMap<>();

  private long picked;

  DictionaryPage(Chunk chunk, Slots slots, long[] scratch) {
    ChunkMetadata metadata = chunk.metadata;
    this.chunk = chunk;
    this.scratch = scratch;
    this.startsEnd = metadata.length() - 2 * Integer.BYTES;
    this.entriesOffset = chunk.intAt(startsEnd);
    this.startsOffset = chunk.intAt(startsEnd + Integer.BYTES);
    check(
        slots.bitmapsEnd <= entriesOffset
            && entriesOffset <= startsOffset
            && startsOffset <= startsEnd,
        "its dictionary lies outside it");
    // Release 0.1.0 coded runs without saying so, and left out the last start.
    boolean early =
        metadata.encoding() == Encoding.DICTIONARY
            && metadata.isEarlyLayout()
            && !OlderLayouts.holdsPlainStarts(chunk, startsOffset, startsEnd, entryBytes());
    this.hasRuns = early || metadata.encoding() == Encoding.DICTIONARY_RUNS;
    this.storedStarts = hasRuns ? markRuns() : (startsEnd - startsOffset) / Integer.BYTES;
    long claimedSize = early ? storedStarts : storedStarts - 1;
    check(
        claimedSize >= 0
            && claimedSize <= Math.min(Integer.MAX_VALUE - 8, 1L + slots.total() + entryBytes()),
        "its dictionary has an impossible size");
    this.size = (int) claimedSize;
  }

  private int entryBytes() {
    return startsOffset - entriesOffset;
  }

  /** Returns the number of starts. */
  private long markRuns() {
    RunReader runs = chunk.unsignedRuns(startsOffset, startsEnd);
    long count = 0;
    while (runs.position() < chunk.base + startsEnd) {
      marks.put(count, runs.position());
      count += runs.skipWholeRuns(MARK_INTERVAL);
    }
    return count;
  }

  public int size() {
    return size;
  }

  /** Has room for one entry even if there is none, so that a null row can point at entry 0. */
  public BytesVector decodeAll() {
    BytesVector entries = (BytesVector) Vector.allocate(chunk.metadata.type(), Math.max(1, size));
    entries.setData(chunk.data);
    RunReader runs = chunk.unsignedRuns(startsOffset, startsEnd);
    if (hasRuns && storedStarts > 0) {
      runs.skip(1);
    }
    long origin = (long) chunk.base + entriesOffset;
    long start = origin;
    for (int done = 0; done < size; done += scratch.length) {
      int part = Math.min(scratch.length, size - done);
      readStarts(runs, done + 1, part);
      start =
          AdjacentSlicesDecoder.slice(
              scratch, part, origin, start, origin + entryBytes(), entries, done);
    }
    return entries;
  }

  /** Whether picking this many more entries still costs less than decoding all would have. */
  public boolean isWorthPicking(int count) {
    return (picked + count) * PICK_COST < size;
  }

  /** Sets the first {@code count} rows to the entries that the ids name, with the ids' nulls. */
  public void pick(LongVector ids, int count, BytesVector out) {
    picked += count;
    out.copyNulls(ids, count);
    out.setData(chunk.data);
    long origin = (long) chunk.base + entriesOffset;
    RunReader runs = chunk.unsignedRuns(startsOffset, startsEnd);
    for (int row = 0; row < count; row++) {
      int id = (int) ids.values()[row];
      if (hasRuns) {
        Map.Entry<Long, Integer> mark = requireNonNull(marks.floorEntry((long) id));
        runs.seek(mark.getValue(), chunk.base + startsEnd);
        runs.skip((int) (id - mark.getKey()));
      }
      readStarts(runs, id, 2);
      long start = id == 0 ? 0 : scratch[0];
      check(start >= 0 && start <= entryBytes(), "a value lies outside its area");
      scratch[0] = scratch[1];
      AdjacentSlicesDecoder.slice(
          scratch, 1, origin, origin + start, origin + entryBytes(), out, row);
    }
  }

  /** Reads starts into the scratch array. If they have runs, the reader stands at the first. */
  private void readStarts(RunReader runs, int first, int count) {
    int stored = (int) Math.min(count, storedStarts - first);
    if (hasRuns) {
      runs.read(scratch, 0, stored);
    } else {
      ByteBuffer plain = chunk.view(startsOffset, startsEnd);
      for (int i = 0; i < stored; i++) {
        scratch[i] = plain.getInt((first + i) * Integer.BYTES);
      }
    }
    Arrays.fill(scratch, stored, count, entryBytes());
  }
}
