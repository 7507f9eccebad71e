package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.io.LocalInputFile;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The file's stream. It aligns chunks, and sums or compresses their blocks as they pass. */
final class ChunkOutput {
  static final int CHUNK_ALIGNMENT = 32;

  /** Small enough that reading one pixel costs little more, large enough to keep footers short. */
  private static final int CHECKSUM_BLOCK_BYTES = 16 << 10;

  private static final byte[] ZEROS = new byte[CHUNK_ALIGNMENT];

  private final OutputStream stream;
  private final CRC32 block = new CRC32();
  private final List<Integer> checksums = new ArrayList<>();
  private final @Nullable BlockCompressor compressor;
  private long position;
  private long chunkStart;
  private int chunkLength;

  ChunkOutput(OutputStream stream, @Nullable BlockCodec codec) {
    this.stream = stream;
    this.compressor = codec == null ? null : new BlockCompressor(codec, this::writeUnsummed);
  }

  long position() {
    return position;
  }

  void beginChunk() throws IOException {
    align();
    chunkStart = position;
    chunkLength = 0;
  }

  void align() throws IOException {
    writeUnsummed(ZEROS, 0, (int) (aligned(position) - position));
  }

  static long aligned(long bytes) {
    return (bytes + CHUNK_ALIGNMENT - 1) & -CHUNK_ALIGNMENT;
  }

  /** The bytes of the current chunk so far, before compression. */
  int chunkLength() {
    return chunkLength;
  }

  void write(ByteSink part) throws IOException {
    write(part, Collections.emptyList());
  }

  /** Writes a part of the chunk that a reader can take pixel by pixel. */
  void write(ByteSink part, List<Integer> pixelStarts) throws IOException {
    if (compressor == null) {
      writeSummed(part);
    } else {
      compressor.write(part, pixelStarts);
    }
    chunkLength = Math.addExact(chunkLength, part.size());
  }

  private void writeSummed(ByteSink part) throws IOException {
    int inBlock = chunkLength % CHECKSUM_BLOCK_BYTES;
    for (int done = 0; done < part.size(); ) {
      int length = Math.min(part.size() - done, CHECKSUM_BLOCK_BYTES - inBlock);
      block.update(part.array(), done, length);
      done += length;
      inBlock = (inBlock + length) % CHECKSUM_BLOCK_BYTES;
      if (inBlock == 0) {
        endBlock();
      }
    }
    writeUnsummed(part.array(), 0, part.size());
  }

  /** Records the current chunk's place and checksums. */
  void endChunk(Wire.ChunkIndex.Builder index) {
    index.setOffset(chunkStart).setLength((int) (position - chunkStart));
    if (compressor != null) {
      compressor.endChunk(index);
      return;
    } else if (chunkLength % CHECKSUM_BLOCK_BYTES != 0) {
      endBlock();
    }
    index.setChecksumBlockBytes(CHECKSUM_BLOCK_BYTES).addAllBlockChecksums(checksums);
    checksums.clear();
  }

  /** Writes bytes as they are, such as those between chunks. */
  void writeUnsummed(byte[] bytes, int start, int length) throws IOException {
    for (int done = 0; done < length; done += LocalInputFile.MAX_REQUEST_BYTES) {
      stream.write(bytes, start + done, Math.min(length - done, LocalInputFile.MAX_REQUEST_BYTES));
    }
    position += length;
  }

  /** A stream whose bytes go to {@link #writeUnsummed}. */
  OutputStream unsummedStream() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        writeUnsummed(bytes, start, length);
      }
    };
  }

  private void endBlock() {
    checksums.add((int) block.getValue());
    block.reset();
  }
}
