package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.codec.ByteRunReader;
import io.pixelsdb.pixels.format.internal.codec.IntegerRunReader;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.Encoding;
import io.pixelsdb.pixels.format.internal.metadata.PixelRows;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads any rows of a chunk whose pixels are loaded. Pixels, nulls and skipping are handled here,
 * once; an encoding adds only a {@link SlotDecoder}. A chunk with a dictionary yields ids.
 */
public final class ChunkCursor {
  /** Decoding one row alone costs about as much as decoding this many in bulk. */
  private static final int SINGLE_ROW_COST = 24;

  private final PixelRows pixels;
  private final Scratch scratch;
  private final Slots slots;
  private final SlotDecoder decoder;
  private final @Nullable DictionaryPage dictionary;

  private int pixel;
  private int pixelStart;
  private int pixelEnd;
  private int nextRow;

  /** Its methods throw {@link MalformedException} for damage, as it does itself. */
  public ChunkCursor(Chunk chunk, Scratch scratch) {
    ChunkMetadata metadata = chunk.metadata;
    this.pixels = metadata.rows();
    this.scratch = scratch;
    this.slots = new Slots(chunk);
    boolean hasIds =
        metadata.type().storage() == Type.Storage.BYTES
            && metadata.encoding() != Encoding.PLAIN
            && !metadata.hasEntryPerValue();
    this.dictionary = hasIds ? new DictionaryPage(chunk, slots, scratch.numbers) : null;
    if (dictionary == null) {
      this.decoder = valueDecoder(chunk, slots, scratch);
    } else if (dictionary.hasRuns) {
      this.decoder = new RunDecoder(chunk, slots, IntegerRunReader.unsigned(chunk.data));
    } else {
      this.decoder = new FixedWidthDecoder(chunk, slots, Integer.BYTES);
    }
  }

  private static SlotDecoder valueDecoder(Chunk chunk, Slots slots, Scratch scratch) {
    Type type = chunk.metadata.type();
    if (chunk.metadata.hasEntryPerValue()) {
      return new EntryPerValueDecoder(chunk, scratch.numbers);
    } else if (chunk.metadata.encoding() == Encoding.PACKED) {
      return new PackedDecoder(chunk, scratch.numbers);
    } else if (chunk.metadata.encoding() == Encoding.RUNS) {
      return new RunDecoder(
          chunk,
          slots,
          type.equals(Type.TINYINT)
              ? new ByteRunReader(chunk.data)
              : IntegerRunReader.signed(chunk.data));
    } else if (type.storage() == Type.Storage.BYTES) {
      SlotDecoder older = OlderLayouts.slicesDecoder(chunk, slots);
      return older != null ? older : new PlainSlicesDecoder(chunk, slots, scratch.numbers);
    } else if (type.equals(Type.BOOLEAN)) {
      return new BooleanDecoder(chunk, slots);
    }
    return new FixedWidthDecoder(
        chunk,
        slots,
        type.equals(Type.SMALLINT)
            ? OlderLayouts.smallintWidth(chunk, slots)
            : WireTypes.plainWidth(type));
  }

  /** Null if the chunk yields values. */
  public @Nullable DictionaryPage dictionary() {
    return dictionary;
  }

  /** Reads the window's rows. Ids, those at null rows too, are valid places in the dictionary. */
  public void read(RowWindow window, Vector out) {
    out.clearNulls();
    if (window.contiguous) {
      readRange(window.firstRow, window.size, out, 0);
    } else {
      readListed(window.rows, window.size, out);
    }
    if (dictionary != null) {
      checkIds((LongVector) out, window.size, dictionary.size());
    }
  }

  private void readListed(int[] rows, int count, Vector out) {
    for (int from = 0; from < count; ) {
      int firstRow = rows[from];
      moveTo(firstRow);
      // Stay inside the pixel, since the next one may not be loaded.
      int found =
          Arrays.binarySearch(
              rows, from, count, firstRow + Math.min(Scratch.ROWS, pixelEnd - firstRow));
      int to = found >= 0 ? found : -found - 1;
      int span = rows[to - 1] - firstRow + 1;
      if (span > (to - from) * SINGLE_ROW_COST) {
        for (int i = from; i < to; i++) {
          readRange(rows[i], 1, out, i);
        }
      } else {
        Vector dense = scratch.like(out);
        readRange(firstRow, span, dense, 0);
        out.gather(dense, firstRow, rows, from, to);
      }
      from = to;
    }
  }

  private void readRange(int firstRow, int count, Vector out, int offset) {
    for (int done = 0; done < count; ) {
      moveTo(firstRow + done);
      int rows = Math.min(count - done, pixelEnd - nextRow);
      int from = nextRow - pixelStart;
      int slotCount = slots.count(pixel, from, from + rows);
      slots.readNulls(pixel, from, rows, out, offset + done);
      decoder.read(out, offset + done, slotCount);
      if (slotCount < rows) {
        out.spread(offset + done, rows, slotCount);
      }
      nextRow += rows;
      done += rows;
    }
  }

  private void moveTo(int row) {
    if (row < nextRow || row >= pixelEnd) {
      pixel = pixels.pixelOf(row);
      pixelStart = pixels.firstRowOf(pixel);
      pixelEnd = pixels.firstRowOf(pixel + 1);
      nextRow = pixelStart;
      decoder.seek(pixel);
    }
    if (row > nextRow) {
      decoder.skip(slots.count(pixel, nextRow - pixelStart, row - pixelStart));
      nextRow = row;
    }
  }

  private static void checkIds(LongVector vector, int count, int dictionarySize) {
    long[] ids = vector.values();
    long last = dictionarySize - 1L;
    long negativeIfBad = 0;
    if (vector.mayHaveNulls()) {
      for (int i = 0; i < count; i++) {
        long keep = vector.isNull(i) ? 0 : -1;
        ids[i] &= keep;
        negativeIfBad |= (ids[i] | (last - ids[i])) & keep;
      }
    } else {
      for (int i = 0; i < count; i++) {
        negativeIfBad |= ids[i] | (last - ids[i]);
      }
    }
    check(negativeIfBad >= 0, "an id lies outside the dictionary");
  }
}
