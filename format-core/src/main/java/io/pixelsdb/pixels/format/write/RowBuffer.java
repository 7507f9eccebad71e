package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.schema.Type;

/**
 * Holds a few rows of a wide table, and passes them on column by column. Row by row, each value
 * would go to buffers that the processor's caches have lost since the row before.
 */
final class RowBuffer {
  /** The buffers of fewer columns stay in the caches. */
  private static final int MIN_COLUMNS = 2000;

  private static final int MAX_ROWS = Integer.SIZE;
  private static final int MAX_WORDS = 1 << 19;
  private static final int MAX_TEXT_BYTES = 1 << 21;

  /** A longer value is not worth a second copy. */
  private static final int MAX_VALUE_BYTES = 128;

  private static final int CELL_BYTES = 48;

  /**
   * What an encoder gets in place of the targets. A nested or wide decimal column is its target.
   */
  final ColumnWriter[] columns;

  private final ChunkWriter[] targets;
  private final int maxRows;

  /**
   * Row after row: a number, the bits of a double, or a value's start in the text and its length.
   */
  private final long[] words;

  private final ByteSink text = new ByteSink();
  private int rowCount;

  RowBuffer(ChunkWriter[] targets) {
    this.targets = targets;
    this.maxRows = maxRows(targets.length);
    this.words = new long[maxRows * targets.length];
    this.columns = new ColumnWriter[targets.length];
    for (int i = 0; i < targets.length; i++) {
      Type.Storage storage = targets[i].declaredType().storage();
      boolean isHeld = storage != Type.Storage.NESTED && storage != Type.Storage.WIDE_DECIMAL;
      columns[i] = isHeld ? new HeldColumn(i) : targets[i];
    }
  }

  /** Once there are rows enough that its memory is small beside theirs. */
  static boolean isWorthwhile(int columnCount, int collectedRows) {
    return columnCount >= MIN_COLUMNS && collectedRows >= 2 * maxRows(columnCount);
  }

  private static int maxRows(int columnCount) {
    return Math.min(MAX_ROWS, MAX_WORDS / columnCount);
  }

  /** Counts a row that was added to the {@link #columns}, and returns how many it holds. */
  int endRow() {
    return ++rowCount;
  }

  boolean isFull() {
    return rowCount == maxRows || text.size() >= MAX_TEXT_BYTES;
  }

  /** Passes all rows on, and returns their number. */
  int drain() {
    for (ColumnWriter column : columns) {
      if (column instanceof HeldColumn) {
        ColumnWriter unused = ((HeldColumn) column).drain();
      }
    }
    text.truncate(0);
    int drained = rowCount;
    rowCount = 0;
    return drained;
  }

  long heldBytes() {
    return (long) words.length * Long.BYTES
        + text.array().length
        + (long) columns.length * CELL_BYTES;
  }

  /** A value that its target might refuse goes there at once, so the error comes with its row. */
  private final class HeldColumn extends ColumnWriter {
    private final int position;
    private final Type.Storage storage;
    private final int maxBytes;
    private int count;
    private int nullBits;

    HeldColumn(int position) {
      super(targets[position].column);
      this.position = position;
      this.storage = column.type().storage();
      int declared = column.type().length();
      this.maxBytes = declared > 0 ? Math.min(declared, MAX_VALUE_BYTES) : MAX_VALUE_BYTES;
    }

    @Override
    public void addNull() {
      hold(0);
      nullBits |= 1 << (count - 1);
    }

    @Override
    public void addLong(long value) {
      if (storage == Type.Storage.LONG) {
        hold(value);
      } else {
        drain().addLong(value);
      }
    }

    @Override
    public void addDouble(double value) {
      if (storage == Type.Storage.DOUBLE) {
        hold(Double.doubleToRawLongBits(value));
      } else {
        drain().addDouble(value);
      }
    }

    @Override
    public void addBytes(byte[] source, int start, int length) {
      if (storage == Type.Storage.BYTES && length <= maxBytes) {
        hold((long) text.size() << 32 | length);
        text.put(source, start, length);
      } else {
        drain().addBytes(source, start, length);
      }
    }

    private void hold(long word) {
      // Only an encoder that adds too many values gets there. The end of the pixel names it.
      if (count == maxRows) {
        ColumnWriter unused = drain();
      }
      words[count++ * columns.length + position] = word;
    }

    /** Returns the target, which may then take the next value itself. */
    ColumnWriter drain() {
      ChunkWriter target = targets[position];
      for (int row = 0; row < count; row++) {
        long word = words[row * columns.length + position];
        if ((nullBits >>> row & 1) != 0) {
          target.addNull();
        } else if (storage == Type.Storage.LONG) {
          target.addLong(word);
        } else if (storage == Type.Storage.DOUBLE) {
          target.addDouble(Double.longBitsToDouble(word));
        } else {
          target.addBytes(text.array(), (int) (word >>> 32), (int) word);
        }
      }
      count = 0;
      nullBits = 0;
      return target;
    }
  }
}
