package io.pixelsdb.pixels.format;

import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.OutputFile;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A file in memory, of any length, that does not keep long runs of zeros. */
final class SparseFile extends OutputStream implements InputFile, OutputFile {
  private static final int PIECE_BYTES = 4096;
  private static final byte[] ZEROS = new byte[PIECE_BYTES];

  private final NavigableMap<Long, byte[]> pieces = new TreeMap<>();
  private long length;

  void skip(long bytes) {
    length += bytes;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int count) {
    for (int from = start; from < start + count; from += PIECE_BYTES) {
      int to = Math.min(start + count, from + PIECE_BYTES);
      if (!Arrays.equals(bytes, from, to, ZEROS, 0, to - from)) {
        pieces.put(length, Arrays.copyOfRange(bytes, from, to));
      }
      length += to - from;
    }
  }

  @Override
  public void read(long position, byte[] target, int offset, int count) {
    Arrays.fill(target, offset, offset + count, (byte) 0);
    pieces
        .subMap(position - PIECE_BYTES, position + count)
        .forEach((start, piece) -> {
          long from = Math.max(start, position);
          int shared = (int) (Math.min(start + piece.length, position + count) - from);
          if (shared > 0) {
            System.arraycopy(
                piece, (int) (from - start), target, offset + (int) (from - position), shared);
          }
        });
  }

  @Override
  public String name() {
    return "sparse.pxl";
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public int mergeGapBytes() {
    return 0;
  }

  @Override
  public OutputStream stream() {
    return this;
  }

  @Override
  public void commit() {}

  @Override
  public void discard() {
    pieces.clear();
    length = 0;
  }

  @Override
  public void close() {}
}
