package io.pixelsdb.pixels.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.io.InputFile;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;

/** A UTF-8 file that is being read, without its byte-order mark. */
public final class TextFile implements Closeable {
  private static final int BUFFER_BYTES = 256 << 10;

  private final InputFile file;
  private final FileStream bytes;

  public TextFile(SourceFile source) throws IOException {
    this.file = source.open();
    this.bytes = new FileStream(file);
  }

  /** Call it once. Reading fails at bytes that are not UTF-8. */
  public BufferedReader reader() throws IOException {
    BufferedReader reader =
        new BufferedReader(
            new InputStreamReader(
                new java.io.BufferedInputStream(bytes, BUFFER_BYTES), UTF_8.newDecoder()));
    reader.mark(1);
    try {
      if (reader.read() != '\uFEFF') {
        reader.reset();
      }
    } catch (CharacterCodingException e) {
      throw notUtf8(1, e);
    }
    return reader;
  }

  /** The decoder reads ahead, so the line is only a lower bound. */
  public IOException notUtf8(long line, CharacterCodingException cause) {
    return new IOException(
        file.name()
            + " is not UTF-8"
            + (line > 1 ? " in or soon after line " + line : "")
            + ". Save it as UTF-8, or convert it with iconv",
        cause);
  }

  /** The part that has been read, from 0 to 1. */
  public double progress() {
    return (double) bytes.position() / (double) Math.max(1, file.length());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
