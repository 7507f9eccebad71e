package io.pixelsdb.pixels.format.internal.metadata;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import java.io.IOException;

/**
 * A message whose field 1 has an entry for each column. Parsing it would make an object of each,
 * though a narrow scan of a wide file needs few, so this only notes where they lie.
 */
final class ColumnEntries {
  static final ColumnEntries NONE = new ColumnEntries(ByteString.EMPTY, new int[0], 0);

  private static final int ENTRY_TAG = 1 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

  private final ByteString message;

  /** The start and the end of each entry. */
  private final int[] bounds;

  private final int size;

  private ColumnEntries(ByteString message, int[] bounds, int size) {
    this.message = message;
    this.bounds = bounds;
    this.size = size;
  }

  /** Returns {@link #NONE} unless the message has the expected number of entries. */
  static ColumnEntries of(ByteString message, int expected) throws IOException {
    if (expected > message.size() / 2) {
      return NONE;
    }
    int[] bounds = new int[2 * expected];
    int size = 0;
    CodedInputStream in = message.newCodedInput();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (tag != ENTRY_TAG) {
        in.skipField(tag);
      } else if (size == expected) {
        return NONE;
      } else {
        int length = in.readRawVarint32();
        bounds[2 * size] = in.getTotalBytesRead();
        in.skipRawBytes(length);
        bounds[2 * size++ + 1] = in.getTotalBytesRead();
      }
    }
    return size == expected ? new ColumnEntries(message, bounds, size) : NONE;
  }

  /** Parses a message whose byte fields point into the array, which must then stay as it is. */
  static <T> T parseInPlace(Parser<T> parser, byte[] bytes) throws InvalidProtocolBufferException {
    CodedInputStream in = UnsafeByteOperations.unsafeWrap(bytes).newCodedInput();
    in.enableAliasing(true);
    return parser.parseFrom(in);
  }

  boolean isEmpty() {
    return size == 0;
  }

  ByteString get(int index) {
    return message.substring(bounds[2 * index], bounds[2 * index + 1]);
  }
}
