package io.pixelsdb.pixels.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;

/** Engines store any bytes as a string, but a text file would get U+FFFD in their place. */
final class Utf8Check {
  private Utf8Check() {}

  static void require(SourceFile file, Schema schema, Batch batch) throws IOException {
    for (int column = 0; column < batch.columnCount(); column++) {
      try {
        decode(batch.vector(column), batch.size());
      } catch (CharacterCodingException e) {
        throw new IOException(
            "%s, column '%s': a string is not UTF-8, so a text file cannot hold it. Convert to Parquet or ORC, or cast the column to BINARY in SQL"
                .formatted(file.name(), schema.name(column)),
            e);
      }
    }
  }

  private static void decode(Vector vector, int count) throws CharacterCodingException {
    if (vector instanceof NestedVector nested) {
      for (int i = 0; i < vector.type().children().size(); i++) {
        decode(nested.child(i), nested.childRow(count));
      }
    } else if (vector instanceof BytesVector text && text.type().isText() && !text.isAscii(count)) {
      CharsetDecoder decoder = UTF_8.newDecoder();
      for (int row = 0; row < count; row++) {
        if (!text.isNull(row)) {
          decoder.decode(ByteBuffer.wrap(text.data(), text.starts()[row], text.lengths()[row]));
        }
      }
    }
  }
}
