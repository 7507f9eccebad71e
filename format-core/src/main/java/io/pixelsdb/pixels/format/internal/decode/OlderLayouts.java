package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.Encoding;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Layouts of earlier upstream writers. They also say version 1, so each chunk's shape must tell.
 */
final class OlderLayouts {
  private OlderLayouts() {}

  /** Whether telling or decoding the layout may need the whole chunk. */
  static boolean mayApply(ChunkMetadata metadata) {
    Type.Kind kind = metadata.type().kind();
    boolean changed =
        metadata.encoding() == Encoding.PLAIN
            && (kind == Type.Kind.SMALLINT || kind == Type.Kind.BINARY);
    return metadata.isEarlyLayout() || (changed && !metadata.blocks().hasChecksums());
  }

  /** A plain SMALLINT was 4 bytes wide before it was 2. */
  static int smallintWidth(Chunk chunk, Slots slots) {
    ChunkMetadata metadata = chunk.metadata;
    int count = slots.total();
    boolean fitsTwo = metadata.isValueAreaEnd(2L * count);
    boolean fitsFour = metadata.isValueAreaEnd(4L * count);
    if (!fitsTwo || !fitsFour) {
      return fitsFour ? 4 : 2;
    }
    // The alignment hides the difference.
    int lastPixel = metadata.rowGroup().pixelCount() - 1;
    if (slots.before(lastPixel) > 0) {
      return metadata.pixelPosition(lastPixel) == 4 * slots.before(lastPixel) ? 4 : 2;
    }
    ByteBuffer values = chunk.view(0, 4 * count);
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values.getShort(2 * i);
      if (values.getShort(2 * (count + i)) != 0) {
        return 4;
      }
    }
    return metadata.integerSum().orElse(sum) == sum ? 2 : 4;
  }

  /** Returns a decoder if this plain text or binary chunk is not in the current layout. */
  static @Nullable SlotDecoder slicesDecoder(Chunk chunk, Slots slots) {
    ChunkMetadata metadata = chunk.metadata;
    if (!mayApply(metadata)) {
      return null;
    }
    if (metadata.type().kind() == Type.Kind.BINARY) {
      return metadata.length() - slots.bitmapsEnd < 2 * Integer.BYTES
          ? lengthPrefixed(chunk, slots)
          : null;
    }
    int trailer = metadata.length() - Integer.BYTES;
    int offset = chunk.intAt(trailer);
    check(offset >= slots.bitmapsEnd && offset <= trailer, "its lengths lie outside it");
    boolean current =
        trailer - offset == (slots.total() + 1L) * Integer.BYTES
            && holdsPlainStarts(chunk, offset, trailer, metadata.nullsOffset());
    return current ? null : withLengthRuns(chunk, slots, chunk.unsignedRuns(offset, trailer));
  }

  /** Whether bytes [start, end) are 32-bit numbers that go from 0 to {@code last}. */
  static boolean holdsPlainStarts(Chunk chunk, int start, int end, int last) {
    return end > start
        && (end - start) % Integer.BYTES == 0
        && chunk.intAt(start) == 0
        && chunk.intAt(end - Integer.BYTES) == last;
  }

  /** Binary values had one byte of length before each, and no trailer. */
  private static SlotDecoder lengthPrefixed(Chunk chunk, Slots slots) {
    int limit = chunk.metadata.nullsOffset();
    check(slots.total() <= limit, "it is too short for its values");
    ListedSlices decoder = new ListedSlices(chunk, slots);
    int position = 0;
    for (int slot = 0; slot < slots.total(); slot++) {
      check(position < limit, "it is too short for its values");
      position = decoder.add(slot, position + 1, chunk.data[chunk.base + position] & 0xFF);
    }
    check(
        chunk.metadata.isValueAreaEnd(position),
        "its binary values do not end where they should; an old writer lost lengths above 255");
    return decoder;
  }

  /** Plain text had run-length coded lengths where it now has starts. */
  private static SlotDecoder withLengthRuns(Chunk chunk, Slots slots, RunReader runs) {
    ListedSlices decoder = new ListedSlices(chunk, slots);
    long[] lengths = new long[slots.total()];
    runs.read(lengths, 0, lengths.length);
    int position = 0;
    for (int slot = 0; slot < lengths.length; slot++) {
      position = decoder.add(slot, position, lengths[slot]);
    }
    return decoder;
  }

  /** Serves slices that were all located beforehand. */
  private static final class ListedSlices implements SlotDecoder {
    private final Chunk chunk;
    private final Slots slots;
    private final int[] starts;
    private final int[] lengths;
    private int next;

    ListedSlices(Chunk chunk, Slots slots) {
      this.chunk = chunk;
      this.slots = slots;
      this.starts = new int[slots.total()];
      this.lengths = new int[slots.total()];
    }

    /** Records a slot's place in the chunk, and returns its end. */
    int add(int slot, int start, long length) {
      check(
          length >= 0 && length <= chunk.metadata.nullsOffset() - start,
          "a value lies outside its area");
      starts[slot] = chunk.base + start;
      lengths[slot] = (int) length;
      return start + (int) length;
    }

    @Override
    public void seek(int pixel) {
      next = slots.before(pixel);
    }

    @Override
    public void skip(int count) {
      next += count;
    }

    @Override
    public void read(Vector out, int offset, int count) {
      BytesVector slices = (BytesVector) out;
      slices.setData(chunk.data);
      System.arraycopy(starts, next, slices.starts(), offset, count);
      System.arraycopy(lengths, next, slices.lengths(), offset, count);
      next += count;
    }
  }
}
