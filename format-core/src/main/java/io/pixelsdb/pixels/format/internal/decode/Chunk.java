package io.pixelsdb.pixels.format.internal.decode;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.codec.IntegerRunReader;
import io.pixelsdb.pixels.format.internal.codec.RunReader;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.metadata.ChunkMetadata;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** A chunk's place in a {@link RowGroupBuffer}, and which of its blocks have been loaded. */
public final class Chunk {
  /** The unit of loading where checksums do not set one. */
  private static final int DEFAULT_BLOCK_BYTES = 16 << 10;

  final ChunkMetadata metadata;
  final byte[] data;

  /** Where the chunk begins in {@link #data}. */
  final int base;

  final BitSet loadedBlocks = new BitSet();
  private final int blockBytes;

  Chunk(ChunkMetadata metadata, byte[] data, int base) {
    this.metadata = metadata;
    this.data = data;
    this.base = base;
    this.blockBytes = metadata.hasChecksums() ? metadata.checksumBlockBytes() : DEFAULT_BLOCK_BYTES;
  }

  public ChunkMetadata metadata() {
    return metadata;
  }

  /** Returns the blocks that decoding these pixels needs, and that have not been loaded. */
  BitSet missingBlocks(BitSet pixels) {
    BitSet blocks = new BitSet();
    if (OlderLayouts.mayApply(metadata)) {
      addBlocks(blocks, 0, metadata.length());
    } else if (metadata.hasEntryPerValue()) {
      addBlocks(blocks, metadata.nullsOffset(), metadata.entryPosition(0));
      addPixels(blocks, pixels, metadata::entryPosition);
      addPixels(blocks, pixels, metadata::endRunPosition);
    } else {
      addPixels(blocks, pixels, metadata::pixelPosition);
      addBlocks(blocks, metadata.nullsOffset(), metadata.length());
    }
    blocks.andNot(loadedBlocks);
    return blocks;
  }

  private void addPixels(BitSet blocks, BitSet pixels, IntUnaryOperator position) {
    for (int pixel = pixels.nextSetBit(0); pixel >= 0; pixel = pixels.nextSetBit(pixel + 1)) {
      addBlocks(blocks, position.applyAsInt(pixel), position.applyAsInt(pixel + 1));
    }
  }

  private void addBlocks(BitSet blocks, int start, int end) {
    if (start < end) {
      blocks.set(start / blockBytes, (end - 1) / blockBytes + 1);
    }
  }

  /** Where a block begins in the chunk; for the block after the last, the chunk's length. */
  int blockOffset(int block) {
    return (int) Math.min((long) block * blockBytes, metadata.length());
  }

  /** Verifies blocks that were just read, and marks them as loaded. */
  void accept(int firstBlock, int endBlock) throws CorruptFileException {
    for (int block = firstBlock; metadata.hasChecksums() && block < endBlock; block++) {
      int start = blockOffset(block);
      int end = blockOffset(block + 1);
      if (Slices.checksum(data, base + start, end - start) != metadata.checksum(block)) {
        throw metadata.damage(
            "bytes "
                + (metadata.fileOffset() + start)
                + " to "
                + (metadata.fileOffset() + end)
                + " fail their checksum",
            null);
      }
    }
    loadedBlocks.set(firstBlock, endBlock);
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
