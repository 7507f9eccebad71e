package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.WordPacker;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.schema.Column;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column whose values are one word each: an integer, or the bits of a float or double. */
abstract class FixedWidthColumnWriter extends ChunkWriter {
  final int width;
  long[] words = {};

  /** Null unless the values are packed. */
  final @Nullable WordPacker packer;

  FixedWidthColumnWriter(Column column, WriteOptions options) {
    super(column, options);
    this.width = WireTypes.plainWidth(column.type());
    this.packer =
        options.level() == WriteOptions.Level.PACKED && WireTypes.allowsPacking(column.type())
            ? new WordPacker()
            : null;
  }

  final void addWord(long word) {
    if (valueCount == words.length) {
      words = Arrays.copyOf(words, grownCapacity());
    }
    words[valueCount++] = word;
  }

  /** Appends the low {@link #width} bytes of each word. */
  final void encodePlain() {
    int count = padded ? rowCount() : valueCount;
    if (padded) {
      words = withNullSlots(words);
    }
    ByteBuffer out = values.extendAsBuffer(count * width);
    if (width == Long.BYTES) {
      out.asLongBuffer().put(words, 0, count);
    } else if (width == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        out.putInt((int) words[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        out.put((byte) words[i]);
      }
    }
  }

  /** The encoding of a chunk that is not packed. */
  abstract int unpackedEncoding();

  @Override
  Wire.ChunkEncoding finishEncoding(ChunkOutput out, Wire.ChunkIndex.Builder index) {
    if (packer == null) {
      return encoding(unpackedEncoding());
    }
    packer.endChunk();
    return encoding(Layout.ENCODING_PACKED);
  }

  @Override
  final long pendingBytes() {
    return (long) rowCount() * width;
  }

  @Override
  long arrayBytes() {
    return (long) words.length * Long.BYTES + (packer == null ? 0 : packer.heldBytes());
  }
}
