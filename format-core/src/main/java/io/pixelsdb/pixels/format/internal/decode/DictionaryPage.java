package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.metadata.Encoding;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The dictionary at the end of a chunk.
 *
 * <pre>
 * entries | N + 1 starts | offset of entries, offset of starts (32 bits each)
 * </pre>
 */
final class DictionaryPage {
  /** Has room for one entry even if there is none, so that a null row can point at entry 0. */
  final BytesVector entries;

  final int size;

  /** Whether ids and starts are run-length coded. */
  final boolean hasRuns;

  DictionaryPage(Chunk chunk, Slots slots, long[] scratch) {
    ChunkMetadata metadata = chunk.metadata;
    int trailer = metadata.length() - 2 * Integer.BYTES;
    int entriesOffset = chunk.intAt(trailer);
    int startsOffset = chunk.intAt(trailer + Integer.BYTES);
    check(
        slots.bitmapsEnd <= entriesOffset
            && entriesOffset <= startsOffset
            && startsOffset <= trailer,
        "its dictionary lies outside it");
    int entryBytes = startsOffset - entriesOffset;

    // Release 0.1.0 coded runs without saying so, and left out the last start.
    boolean early =
        metadata.encoding() == Encoding.DICTIONARY
            && metadata.isEarlyLayout()
            && !OlderLayouts.holdsPlainStarts(chunk, startsOffset, trailer, entryBytes);
    hasRuns = early || metadata.encoding() == Encoding.DICTIONARY_RUNS;
    long storedStarts =
        hasRuns
            ? chunk.unsignedRuns(startsOffset, trailer).skipToLimit()
            : (trailer - startsOffset) / Integer.BYTES;
    long claimedSize = early ? storedStarts : storedStarts - 1;
    check(
        claimedSize >= 0
            && claimedSize <= Math.min(Integer.MAX_VALUE - 8, 1L + slots.total() + entryBytes),
        "its dictionary has an impossible size");
    size = (int) claimedSize;

    entries = (BytesVector) Vector.allocate(metadata.type(), Math.max(1, size));
    entries.setData(chunk.data);
    RunReader runs = chunk.unsignedRuns(startsOffset, trailer);
    ByteBuffer plain = chunk.view(startsOffset, trailer);
    long origin = (long) chunk.base + entriesOffset;
    long start = origin;
    if (hasRuns && storedStarts > 0) {
      runs.skip(1);
    }
    for (int done = 0; done < size; done += scratch.length) {
      int part = Math.min(scratch.length, size - done);
      int stored = (int) Math.min(part, storedStarts - 1 - done);
      if (hasRuns) {
        runs.read(scratch, 0, stored);
      } else {
        for (int i = 0; i < stored; i++) {
          scratch[i] = plain.getInt((done + 1 + i) * Integer.BYTES);
        }
      }
      Arrays.fill(scratch, stored, part, entryBytes);
      start =
          AdjacentSlicesDecoder.slice(
              scratch, part, origin, start, origin + entryBytes, entries, done);
    }
  }
}
