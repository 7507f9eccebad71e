package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.airlift.compress.Decompressor;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.IntegerRunReader;
import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.internal.metadata.Blocks;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.Function;

/** A chunk's place in a {@link RowGroupBuffer}, and which of its blocks have been loaded. */
public final class Chunk {
  final ChunkMetadata metadata;
  final Blocks blocks;

  /** The bytes as the file has them, and where the chunk begins there. */
  private final byte[] stored;

  final int storedBase;

  /**
   * The bytes to decode, and where the chunk begins there. Without compression, the stored ones.
   */
  final byte[] data;

  final int base;

  final BitSet loadedBlocks = new BitSet();

  Chunk(ChunkMetadata metadata, byte[] stored, int storedBase, byte[] data, int base) {
    this.metadata = metadata;
    this.blocks = metadata.blocks();
    this.stored = stored;
    this.storedBase = storedBase;
    this.data = data;
    this.base = base;
  }

  public ChunkMetadata metadata() {
    return metadata;
  }

  /** Returns the blocks that decoding these pixels needs, and that have not been loaded. */
  BitSet missingBlocks(BitSet pixels) {
    BitSet missing = blocksOf(metadata, pixels);
    missing.andNot(loadedBlocks);
    return missing;
  }

  /** Returns the blocks that decoding these pixels of a chunk needs. */
  public static BitSet blocksOf(ChunkMetadata metadata, BitSet pixels) {
    Blocks blocks = metadata.blocks();
    BitSet needed = new BitSet();
    if (OlderLayouts.mayApply(metadata)) {
      blocks.mark(0, metadata.length(), needed);
      return needed;
    }
    boolean byEntries = metadata.hasEntryPerValue();
    blocks.mark(
        metadata.nullsOffset(), byEntries ? metadata.entryPosition(0) : metadata.length(), needed);
    for (int pixel = pixels.nextSetBit(0); pixel >= 0; pixel = pixels.nextSetBit(pixel + 1)) {
      if (byEntries) {
        blocks.mark(metadata.entryPosition(pixel), metadata.entryPosition(pixel + 1), needed);
        blocks.mark(metadata.endRunPosition(pixel), metadata.endRunPosition(pixel + 1), needed);
      } else {
        blocks.mark(metadata.pixelPosition(pixel), metadata.pixelPosition(pixel + 1), needed);
      }
    }
    return needed;
  }

  /** Verifies and decompresses blocks that were just read, and marks them as loaded. */
  void accept(int firstBlock, int endBlock, Function<BlockCodec, Decompressor> decompressors)
      throws CorruptFileException {
    BlockCodec codec = metadata.codec();
    for (int block = firstBlock; blocks.hasChecksums() && block < endBlock; block++) {
      metadata.verifyBlock(block, stored, storedBase);
      if (codec != null) {
        expand(block, decompressors.apply(codec));
      }
    }
    loadedBlocks.set(firstBlock, endBlock);
  }

  private void expand(int block, Decompressor decompressor) throws CorruptFileException {
    int start = storedBase + blocks.storedOffset(block);
    int storedLength = blocks.storedOffset(block + 1) - blocks.storedOffset(block);
    int target = base + blocks.offset(block);
    int length = blocks.offset(block + 1) - blocks.offset(block);
    try {
      if (storedLength == length) {
        System.arraycopy(stored, start, data, target, length);
      } else if (decompressor.decompress(stored, start, storedLength, data, target, length)
          != length) {
        throw metadata.damage(block, "hold less than they claim", null);
      }
    } catch (RuntimeException e) {
      throw metadata.damage(block, "cannot be decompressed", e);
    }
  }

  /** A view of the chunk's bytes [start, end) in its byte order, indexed from 0. */
  ByteBuffer view(int start, int end) {
    check(start >= 0 && start <= end && end <= metadata.length(), "an offset points outside it");
    return ByteBuffer.wrap(data, base + start, end - start).slice().order(metadata.byteOrder());
  }

  int intAt(int offset) {
    return view(offset, offset + Integer.BYTES).getInt(0);
  }

  /** A reader of the unsigned runs in the chunk's bytes [start, end). */
  RunReader unsignedRuns(int start, int end) {
    RunReader runs = IntegerRunReader.unsigned(data);
    runs.seek(base + start, base + end);
    return runs;
  }
}
