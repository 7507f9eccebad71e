package io.pixelsdb.pixels.format.internal.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Finds, parses and verifies the tail.
 *
 * <pre>
 * row groups | FileTail | offset of FileTail, 8 bytes, big-endian
 * </pre>
 */
final class TailReader {
  final Wire.FileTail tail;
  final long offset;

  TailReader(InputFile file) throws IOException {
    long end = file.length() - Long.BYTES;
    if (end <= 0) {
      throw new CorruptFileException(file.name(), "it has only " + file.length() + " bytes");
    }
    byte[] ending = read(file, Math.max(0, end - 1024), file.length());
    // The magic is near the end. Looking for it first spares reading much of a foreign file.
    if (!new String(ending, ISO_8859_1).contains(Layout.MAGIC)) {
      throw new CorruptFileException(
          file.name(),
          "it does not end with a Pixels footer, so it is cut off or in another format");
    }
    long pointer = ByteBuffer.wrap(ending).getLong(ending.length - Long.BYTES);
    // Upstream's C++ writer once wrote the pointer little-endian.
    offset = pointer >= 0 && pointer < end ? pointer : Long.reverseBytes(pointer);
    if (offset < 0 || offset >= end) {
      throw new CorruptFileException(
          file.name(), "its last 8 bytes do not point to a footer, so it may be cut off");
    }
    checkFooterSize(file.name(), end - offset, "the footer");
    byte[] bytes = read(file, offset, end);
    try {
      tail = ColumnEntries.parseInPlace(Wire.FileTail.parser(), bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new CorruptFileException(file.name(), "the footer cannot be parsed", e);
    }
    verify(file.name(), bytes);
  }

  private void verify(String file, byte[] bytes) throws IOException {
    Wire.PostScript postscript = tail.getPostscript();
    if (!postscript.getMagic().equals(Layout.MAGIC)) {
      throw new CorruptFileException(file, "the footer lacks the magic " + Layout.MAGIC);
    }
    // Each of our additions vouches for the others, so no damage makes the file pass for
    // upstream's.
    if ((postscript.hasWriterMark()
            || tail.hasChecksum()
            || tail.getFooter().getRowGroupFooterChecksumsCount() > 0)
        && tail.getChecksum()
            != Slices.checksum(bytes, 0, bytes.length - Layout.TAIL_CHECKSUM_BYTES)) {
      throw new CorruptFileException(file, "the footer fails its checksum");
    }
    if (postscript.getVersion() != Layout.VERSION_1
        && postscript.getVersion() != Layout.VERSION_2) {
      throw new UnsupportedFeatureException(
          file, "format version " + Integer.toUnsignedString(postscript.getVersion()));
    }
  }

  static void checkFooterSize(String file, long length, String what) throws CorruptFileException {
    if (length > Limits.MAX_FOOTER_BYTES) {
      throw new CorruptFileException(
          file, what + " claims " + length + " bytes; the limit is " + Limits.MAX_FOOTER_BYTES);
    }
  }

  private static byte[] read(InputFile file, long start, long end) throws IOException {
    byte[] bytes = new byte[(int) (end - start)];
    file.read(start, bytes, 0, bytes.length);
    return bytes;
  }
}
