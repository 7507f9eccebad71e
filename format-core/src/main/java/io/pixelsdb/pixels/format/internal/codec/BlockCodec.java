package io.pixelsdb.pixels.format.internal.codec;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Compresses the blocks of a chunk. The codecs are pure Java, so they can be relocated and need no
 * native library.
 */
public enum BlockCodec {
  LZ4(4, Lz4Compressor::new, Lz4Decompressor::new),
  ZSTD(5, ZstdCompressor::new, ZstdDecompressor::new);

  /** The most bytes in a block, before compression. */
  public static final int MAX_BLOCK_BYTES = 2 << 20;

  /** No block shrinks by more, so a short file cannot claim much memory. */
  public static final int MAX_RATIO = 1024;

  private static final List<String> NAMES = Arrays.asList("none", "zlib", "snappy", "lzo");

  private final int number;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Supplier<Compressor> compressors;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Supplier<Decompressor> decompressors;

  BlockCodec(int number, Supplier<Compressor> compressors, Supplier<Decompressor> decompressors) {
    this.number = number;
    this.compressors = compressors;
    this.decompressors = decompressors;
  }

  public static Optional<BlockCodec> withNumber(int number) {
    return Arrays.stream(values()).filter(codec -> codec.number == number).findAny();
  }

  /** The name of a codec that {@link #withNumber} does not know. */
  public static String describe(int number) {
    return number >= 0 && number < NAMES.size()
        ? NAMES.get(number)
        : Integer.toUnsignedString(number);
  }

  /** Its number in a file. */
  public int number() {
    return number;
  }

  public Compressor newCompressor() {
    return compressors.get();
  }

  public Decompressor newDecompressor() {
    return decompressors.get();
  }
}
