package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * An array, map or struct. Its own chunk has its nulls and, as integers, its lengths; for a struct
 * they are 0. All values go to its children.
 */
final class NestedColumnWriter extends LongColumnWriter {
  /** A row group ends soon after an array or map has this many elements in it. */
  private static final int FULL_CHUNK_ELEMENTS = Limits.MAX_CHUNK_ELEMENTS / 4;

  private final Column declared;
  private final ChunkWriter[] children;
  private final Meter meter;
  private final boolean isStruct;

  /** The elements of the current pixel and chunk. */
  private int pixelElements;

  private long chunkElements;

  /** The elements of the row that has this {@link Meter#rowMark}. */
  private long rowElements;

  private long rowMark;

  /** A word for each value that an element has. */
  private final long elementBytes;

  NestedColumnWriter(Column column, ChunkWriter[] children, WriteOptions options, Meter meter) {
    super(Column.of(column.name(), Type.INT), options.forLengths());
    this.declared = column;
    this.children = children;
    this.meter = meter;
    this.isStruct = !column.type().isCollection();
    this.elementBytes =
        isStruct
            ? 0
            : Arrays.stream(children).mapToLong(ChunkWriter::valueWidth).sum() * Long.BYTES;
    if (isStruct) {
      fields = children;
    }
  }

  @Override
  public ColumnWriter child(int position) {
    return children[position];
  }

  @Override
  public void addLong(long value) {
    throw wrongStorage("a long");
  }

  @Override
  public void addStruct() {
    if (!isStruct) {
      throw wrongStorage("a struct");
    }
    addWord(0);
  }

  @Override
  public void addCollection(int length) {
    if (isStruct || length < 0) {
      throw wrongStorage(length + " elements");
    }
    chunkElements += length;
    rowElements = (rowMark == meter.rowMark ? rowElements : 0) + length;
    rowMark = meter.rowMark;
    if (rowElements > Limits.MAX_ROW_ELEMENTS) {
      throw new IllegalArgumentException(
          "Column '"
              + column.name()
              + "' has more than "
              + Limits.MAX_ROW_ELEMENTS
              + " elements in one row");
    }
    addWord(length);
    pixelElements += length;
    meter.bytes += length * elementBytes;
  }

  @Override
  void addNonNull(Object value) {
    Type type = declared.type();
    if (type.kind() == Type.Kind.MAP && value instanceof Map) {
      addCollection(((Map<?, ?>) value).size());
      ((Map<?, ?>) value).keySet().forEach(children[0]::addObject);
      ((Map<?, ?>) value).values().forEach(children[1]::addObject);
    } else if (type.kind() == Type.Kind.ARRAY && value instanceof List) {
      addCollection(((List<?>) value).size());
      ((List<?>) value).forEach(children[0]::addObject);
    } else if (isStruct && value instanceof List && ((List<?>) value).size() == children.length) {
      addStruct();
      for (int i = 0; i < children.length; i++) {
        children[i].addObject(((List<?>) value).get(i));
      }
    } else {
      throw Values.wrongClass(declared, value);
    }
  }

  @Override
  void addValues(Vector vector, int from, int to) {
    NestedVector source = (NestedVector) vector;
    for (int row = from; row < to; row++) {
      if (isStruct) {
        addStruct();
      } else {
        addCollection(source.childRow(row + 1) - source.childRow(row));
      }
    }
    for (int i = 0; i < children.length; i++) {
      children[i].addRows(source.child(i), source.childRow(from), source.childRow(to));
    }
  }

  @Override
  void finishPixel() {
    if (declared.type().kind() == Type.Kind.MAP && children[0].nullCount > 0) {
      // Spark would read such a key as 0 or as empty text.
      throw new IllegalArgumentException(
          "Column '" + column.name() + "' has a map with a NULL key");
    }
    super.finishPixel();
    for (ChunkWriter child : children) {
      child.expectedRows = isStruct ? expectedRows : pixelElements;
    }
    pixelElements = 0;
  }

  @Override
  Wire.ChunkEncoding finishEncoding(ChunkOutput out, Wire.ChunkIndex.Builder index) {
    chunkElements = 0;
    return super.finishEncoding(out, index);
  }

  @Override
  boolean isFull() {
    return chunkElements >= FULL_CHUNK_ELEMENTS;
  }

  @Override
  Type declaredType() {
    return declared.type();
  }
}
