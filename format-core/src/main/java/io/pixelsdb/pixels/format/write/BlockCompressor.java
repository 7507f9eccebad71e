package io.pixelsdb.pixels.format.write;

import io.airlift.compress.Compressor;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the parts of a chunk into blocks, and compresses those that gain enough. */
final class BlockCompressor {
  /** Pixels share a block until it has this size, since smaller ones compress badly. */
  private static final int MIN_BLOCK_BYTES = 16 << 10;

  /** Takes a block's stored bytes. */
  @FunctionalInterface
  interface Target {
    void write(byte[] bytes, int start, int length) throws IOException;
  }

  private final BlockCodec codec;
  private final Target target;
  private final Wire.ChunkIndex.Builder blocks = Wire.ChunkIndex.newBuilder();

  // Held only during a chunk: a task may have a thousand writers open.
  private @Nullable Compressor compressor;
  private byte[] compressed = {};

  BlockCompressor(BlockCodec codec, Target target) {
    this.codec = codec;
    this.target = target;
  }

  /** Blocks end where pixels do, so that a reader of one pixel decompresses little else. */
  void write(ByteSink part, List<Integer> pixelStarts) throws IOException {
    int start = 0;
    for (int end : pixelStarts) {
      if (end - start >= MIN_BLOCK_BYTES) {
        write(part.array(), start, end - start);
        start = end;
      }
    }
    if (start < part.size()) {
      write(part.array(), start, part.size() - start);
    }
  }

  private void write(byte[] bytes, int start, int length) throws IOException {
    int stored = length > BlockCodec.MAX_BLOCK_BYTES ? 0 : compress(bytes, start, length);
    if (length > (long) stored * BlockCodec.MAX_RATIO) {
      // Halving would compress the same bytes many times over.
      int most = stored == 0 ? BlockCodec.MAX_BLOCK_BYTES : stored * (BlockCodec.MAX_RATIO / 2);
      int parts = (length - 1) / most + 1;
      for (long part = 0; part < parts; part++) {
        int from = (int) (part * length / parts);
        write(bytes, start + from, (int) ((part + 1) * length / parts) - from);
      }
    } else if (stored * 8L <= 7L * length) {
      store(compressed, 0, stored, length);
    } else {
      // Less than an eighth is not worth a reader's time.
      store(bytes, start, length, length);
    }
  }

  private int compress(byte[] bytes, int start, int length) {
    if (compressor == null) {
      compressor = codec.newCompressor();
    }
    int room = compressor.maxCompressedLength(length);
    if (compressed.length < room) {
      compressed = new byte[room + room / 8];
    }
    return compressor.compress(bytes, start, length, compressed, 0, compressed.length);
  }

  private void store(byte[] bytes, int start, int storedLength, int length) throws IOException {
    blocks
        .addBlockLengths(length)
        .addStoredBlockLengths(storedLength)
        .addBlockChecksums(Slices.checksum(bytes, start, storedLength));
    target.write(bytes, start, storedLength);
  }

  /** Records the chunk's blocks, and starts the next. */
  void endChunk(Wire.ChunkIndex.Builder index) {
    index.mergeFrom(blocks.setCodec(codec.number()).build());
    blocks.clear();
    compressor = null;
    compressed = new byte[0];
  }
}
