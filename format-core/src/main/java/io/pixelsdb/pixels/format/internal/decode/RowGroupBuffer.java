package io.pixelsdb.pixels.format.internal.decode;

import io.airlift.compress.Decompressor;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.Read;
import io.pixelsdb.pixels.format.schema.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds the wanted chunks of one row group at a time, and loads only those parts that are needed.
 * Chunks that are near each other in the file keep their distance here, so one request fills
 * several.
 */
public final class RowGroupBuffer {
  /** Room for a kernel's whole-word load at the last byte. */
  private static final int SLACK = Long.BYTES;

  private static final long MAX_BYTES = Limits.MAX_GROUP_BYTES;

  /** Gaps may take this much memory, or as much as the chunks do. */
  private static final long MIN_GAP_ALLOWANCE = 8 << 20;

  private final InputFile file;
  private final Map<BlockCodec, Decompressor> decompressors = new EnumMap<>(BlockCodec.class);
  private byte[] data = {};

  /** The bytes of compressed chunks after decompression. */
  private byte[] expanded = {};

  private List<Chunk> inFileOrder = Collections.emptyList();

  public RowGroupBuffer(InputFile file) {
    this.file = file;
  }

  /** Forgets the last row group, and returns an empty place for each of these chunks. */
  public Map<ChunkMetadata, Chunk> reset(Collection<ChunkMetadata> chunks) throws IOException {
    List<ChunkMetadata> sorted = new ArrayList<>(chunks);
    sorted.sort(
        Comparator.comparingLong(ChunkMetadata::fileOffset)
            .thenComparingInt(ChunkMetadata::storedLength));
    long chunkBytes = sorted.stream().mapToLong(ChunkMetadata::storedLength).sum();
    long expandedBytes =
        sorted.stream()
            .filter(chunk -> chunk.codec() != null)
            .mapToLong(ChunkMetadata::length)
            .sum();
    long gapAllowance = Math.min(Math.max(MIN_GAP_ALLOWANCE, chunkBytes), MAX_BYTES - chunkBytes);
    if (gapAllowance < 0 || expandedBytes > MAX_BYTES) {
      throw new UnsupportedFeatureException(file.name(), "a row group of more than 2 GiB");
    }

    int[] bases = new int[sorted.size()];
    int size = 0;
    for (int i = 0; i < bases.length; i++) {
      if (i > 0) {
        long gap =
            sorted.get(i).fileOffset()
                - sorted.get(i - 1).fileOffset()
                - sorted.get(i - 1).storedLength();
        if (gap < 0) {
          throw sorted.get(i).damage("it overlaps another chunk", null);
        } else if (gap <= Math.min(file.mergeGapBytes(), gapAllowance)) {
          size += (int) gap;
          gapAllowance -= gap;
        }
      }
      bases[i] = size;
      size += sorted.get(i).storedLength();
    }
    data = withRoom(data, size);
    expanded = withRoom(expanded, (int) expandedBytes);
    Map<ChunkMetadata, Chunk> places = new LinkedHashMap<>();
    int nextExpanded = 0;
    for (int i = 0; i < bases.length; i++) {
      ChunkMetadata chunk = sorted.get(i);
      if (chunk.codec() == null) {
        places.put(chunk, new Chunk(chunk, data, bases[i], data, bases[i]));
      } else {
        places.put(chunk, new Chunk(chunk, data, bases[i], expanded, nextExpanded));
        nextExpanded += chunk.length();
      }
    }
    inFileOrder = new ArrayList<>(places.values());
    return places;
  }

  private static byte[] withRoom(byte[] buffer, int size) {
    // Some headroom, since the next row group will be about as large.
    return buffer.length < size + SLACK
        ? new byte[(int) Math.min(MAX_BYTES, size + size / 32L) + SLACK]
        : buffer;
  }

  /** Reads and verifies what decoding these pixels of these chunks needs. */
  public void load(Set<Chunk> chunks, BitSet pixels) throws IOException {
    List<Extent> extents = new ArrayList<>();
    List<Read> reads = new ArrayList<>();
    List<Extent> request = new ArrayList<>();
    for (Chunk chunk : inFileOrder) {
      BitSet missing = chunks.contains(chunk) ? chunk.missingBlocks(pixels) : new BitSet();
      BitSet known = (BitSet) missing.clone();
      known.or(chunk.loadedBlocks);
      for (int block = known.nextSetBit(0); block >= 0; ) {
        boolean loaded = !missing.get(block);
        int end = (loaded ? chunk.loadedBlocks : missing).nextClearBit(block);
        Extent extent = new Extent(chunk, block, end);
        // A request never runs over verified bytes, which would then need verifying again.
        if (loaded || (!request.isEmpty() && !canFollow(request.get(request.size() - 1), extent))) {
          endRequest(request, reads);
        }
        if (!loaded) {
          request.add(extent);
          extents.add(extent);
        }
        block = known.nextSetBit(end);
      }
    }
    endRequest(request, reads);
    file.readAll(reads);
    for (Extent extent : extents) {
      extent.chunk.accept(
          extent.firstBlock,
          extent.endBlock,
          codec -> decompressors.computeIfAbsent(codec, BlockCodec::newDecompressor));
    }
  }

  private boolean canFollow(Extent previous, Extent next) {
    return previous.shift() == next.shift()
        && next.start() - previous.end() <= file.mergeGapBytes();
  }

  /** Adds one read of the extents and the gaps between them, and empties the list. */
  private void endRequest(List<Extent> request, List<Read> reads) {
    if (request.isEmpty()) {
      return;
    }
    Extent first = request.get(0);
    int end = request.get(request.size() - 1).end();
    reads.add(new Read(first.start() + first.shift(), data, first.start(), end - first.start()));
    request.clear();
  }

  /** Neighbouring blocks of a chunk. Its start and end are places in the buffer. */
  private static final class Extent {
    final Chunk chunk;
    final int firstBlock;
    final int endBlock;

    Extent(Chunk chunk, int firstBlock, int endBlock) {
      this.chunk = chunk;
      this.firstBlock = firstBlock;
      this.endBlock = endBlock;
    }

    int start() {
      return chunk.storedBase + chunk.blocks.storedOffset(firstBlock);
    }

    int end() {
      return chunk.storedBase + chunk.blocks.storedOffset(endBlock);
    }

    /** What to add to a place in the buffer to get that in the file. */
    long shift() {
      return chunk.metadata.fileOffset() - chunk.storedBase;
    }
  }
}
