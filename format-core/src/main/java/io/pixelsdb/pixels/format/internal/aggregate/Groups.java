package io.pixelsdb.pixels.format.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row of a batch the number of its group. Each key column's values get codes of 16 bits,
 * with 0 for null, so that a whole key fits a long.
 */
final class Groups {
  private static final int CODE_BITS = 16;

  /** With room for another batch, no column runs out of codes. */
  private static final int MAX_GROUPS = 1 << (CODE_BITS - 1);

  /** The copies of text that keys, or the results of one aggregate, may come to. */
  static final int MAX_TEXT_BYTES = 16 << 20;

  private final List<KeyColumn> columns = new ArrayList<>();
  private final Numbering groups = new Numbering();
  private final long[] keys;

  /** The group of each row of the current batch. Without key columns it is always 0. */
  final int[] ofRow;

  /** The rows that each group has had so far. */
  long[] rowCounts = new long[1];

  Groups(List<Vector> keyVectors, int capacity) {
    keyVectors.forEach(vector -> columns.add(new KeyColumn(vector)));
    this.keys = new long[capacity];
    this.ofRow = new int[capacity];
  }

  boolean isGlobal() {
    return columns.isEmpty();
  }

  int size() {
    return isGlobal() ? 1 : groups.size();
  }

  boolean isFull() {
    return size() > MAX_GROUPS
        || columns.stream().mapToLong(column -> column.textBytes).sum() > MAX_TEXT_BYTES;
  }

  void assign(int rowCount) {
    if (isGlobal()) {
      rowCounts[0] += rowCount;
      return;
    }
    Arrays.fill(keys, 0, rowCount, 0);
    columns.forEach(column -> column.appendCodes(keys, rowCount));
    for (int row = 0; row < rowCount; row++) {
      ofRow[row] = groups.numberOf(keys[row]);
    }
    if (rowCounts.length < size()) {
      rowCounts = Arrays.copyOf(rowCounts, 2 * size());
    }
    for (int row = 0; row < rowCount; row++) {
      rowCounts[ofRow[row]]++;
    }
  }

  /** A group's key, as stored values. */
  List<@Nullable Object> key(int group) {
    List<@Nullable Object> key = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      int code =
          (int) (groups.value(group) >>> (CODE_BITS * (columns.size() - 1 - i)))
              & ((1 << CODE_BITS) - 1);
      key.add(code == 0 ? null : columns.get(i).value(code));
    }
    return key;
  }

  private static final class KeyColumn {
    private final Vector vector;
    private final Numbering numbers = new Numbering();
    private final Map<ByteBuffer, Integer> textCodes = new HashMap<>();
    private final List<byte[]> texts = new ArrayList<>();
    private long textBytes;

    /** The code of each entry of the current dictionary; 0 until a row has used it. */
    private int[] entryCodes = {};

    private @Nullable BytesVector dictionary;

    KeyColumn(Vector vector) {
      this.vector = vector;
    }

    Object value(int code) {
      return vector instanceof LongVector ? (Object) numbers.value(code - 1) : texts.get(code - 1);
    }

    void appendCodes(long[] keys, int rowCount) {
      if (vector instanceof LongVector) {
        long[] values = ((LongVector) vector).values();
        for (int row = 0; row < rowCount; row++) {
          keys[row] =
              (keys[row] << CODE_BITS)
                  | (vector.isNull(row) ? 0 : numbers.numberOf(values[row]) + 1);
        }
        return;
      }
      BytesVector text = (BytesVector) vector;
      BytesVector entries = text.dictionary();
      if (entries == null) {
        for (int row = 0; row < rowCount; row++) {
          keys[row] = (keys[row] << CODE_BITS) | (text.isNull(row) ? 0 : codeOf(text, row));
        }
        return;
      }
      if (entries != dictionary) {
        dictionary = entries;
        entryCodes = new int[entries.capacity()];
      }
      long[] ids = text.ids();
      for (int row = 0; row < rowCount; row++) {
        int id = (int) ids[row];
        if (entryCodes[id] == 0 && !text.isNull(row)) {
          entryCodes[id] = codeOf(entries, id);
        }
        keys[row] = (keys[row] << CODE_BITS) | (text.isNull(row) ? 0 : entryCodes[id]);
      }
    }

    private int codeOf(BytesVector text, int row) {
      Integer code =
          textCodes.get(ByteBuffer.wrap(text.data(), text.starts()[row], text.lengths()[row]));
      if (code == null) {
        byte[] copy = (byte[]) requireNonNull(text.stored(row));
        texts.add(copy);
        textBytes += copy.length;
        code = texts.size();
        textCodes.put(ByteBuffer.wrap(copy), code);
      }
      return code;
    }
  }
}
