package io.pixelsdb.pixels.format.internal.metadata;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.MalformedException;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The units in which a chunk is loaded, verified and decompressed. A block has one offset among the
 * chunk's stored bytes, and another among those that decoders see; without compression they agree.
 */
public final class Blocks {
  /** The unit of loading where checksums do not set one. */
  private static final int DEFAULT_BYTES = 16 << 10;

  private final Wire.ChunkIndex index;
  private final int[] offsets;
  private final int[] storedOffsets;

  Blocks(Wire.ChunkIndex index, boolean needsChecksums) {
    this.index = index;
    if (index.hasCodec()) {
      check(
          index.getStoredBlockLengthsCount() == index.getBlockLengthsCount()
              && index.getBlockChecksumsCount() == index.getBlockLengthsCount(),
          "its checksums do not cover it");
      checkClaims();
      this.offsets = runningSums(index.getBlockLengthsList());
      this.storedOffsets = runningSums(index.getStoredBlockLengthsList());
      check(storedOffsets[count()] == index.getLength(), "its blocks do not add up to its length");
    } else {
      long size = hasChecksums() || needsChecksums ? index.getChecksumBlockBytes() : DEFAULT_BYTES;
      check(size > 0, "its checksums do not cover it");
      long count = (index.getLength() + size - 1) / size;
      check(
          !hasChecksums() || index.getBlockChecksumsCount() == count,
          "its checksums do not cover it");
      this.offsets = new int[(int) count + 1];
      Arrays.setAll(offsets, block -> (int) Math.min(block * size, index.getLength()));
      this.storedOffsets = offsets;
    }
  }

  private void checkClaims() {
    for (int block = 0; block < index.getBlockLengthsCount(); block++) {
      long length = Integer.toUnsignedLong(index.getBlockLengths(block));
      long stored = Integer.toUnsignedLong(index.getStoredBlockLengths(block));
      if (stored == 0
          || stored > length
          || length > Math.min(BlockCodec.MAX_BLOCK_BYTES, stored * BlockCodec.MAX_RATIO)) {
        throw new MalformedException("a block of " + stored + " bytes claims to hold " + length);
      }
    }
  }

  private static int[] runningSums(List<Integer> lengths) {
    int[] sums = new int[lengths.size() + 1];
    for (int i = 0; i < lengths.size(); i++) {
      sums[i + 1] = sums[i] + lengths.get(i);
      check(sums[i + 1] > 0, "its blocks claim to hold more than 2 GiB");
    }
    return sums;
  }

  public int count() {
    return offsets.length - 1;
  }

  /** Where a block begins for decoders; for the block after the last, their end. */
  public int offset(int block) {
    return offsets[block];
  }

  /** Like {@link #offset}, among the stored bytes. */
  public int storedOffset(int block) {
    return storedOffsets[block];
  }

  /** Sets the bit of each block that has one of the bytes [start, end), as decoders count. */
  public void mark(int start, int end, BitSet target) {
    if (start < end) {
      target.set(at(start), at(end - 1) + 1);
    }
  }

  private int at(int offset) {
    int found = Arrays.binarySearch(offsets, offset);
    return found >= 0 ? found : -found - 2;
  }

  public boolean hasChecksums() {
    return index.hasChecksumBlockBytes() || index.hasCodec();
  }

  /** Of the block's stored bytes. */
  int checksum(int block) {
    return index.getBlockChecksums(block);
  }
}
