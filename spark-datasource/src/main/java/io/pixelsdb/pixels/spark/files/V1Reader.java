package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.FileReaders;
import io.pixelsdb.pixels.spark.scan.PixelsReaderFactory;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.AbstractIterator;
import scala.runtime.AbstractFunction1;

/**
 * Presents the V2 readers as V1 wants them: iterators that claim to be of rows, even if they are of
 * batches.
 */
final class V1Reader
    extends AbstractFunction1<PartitionedFile, scala.collection.Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1L;

  private final PixelsReaderFactory factory;
  private final boolean returnsBatches;

  V1Reader(PixelsReaderFactory factory, boolean returnsBatches) {
    this.factory = factory;
    this.returnsBatches = returnsBatches;
  }

  @Override
  @SuppressWarnings("unchecked")
  public scala.collection.Iterator<InternalRow> apply(PartitionedFile file) {
    FileReaders files = factory.fileReaders();
    PartitionReader<?> reader =
        returnsBatches ? files.buildColumnarReader(file) : files.buildReader(file);
    return (scala.collection.Iterator<InternalRow>)
        (scala.collection.Iterator<?>) new Items(reader);
  }

  /** Spark closes it when it moves to the next file, and when the task ends. */
  private static final class Items extends AbstractIterator<Object> implements Closeable {
    private final PartitionReader<?> reader;
    private boolean fetched;
    private boolean closed;

    Items(PartitionReader<?> reader) {
      this.reader = reader;
    }

    @Override
    public boolean hasNext() {
      try {
        if (!fetched && !closed) {
          fetched = reader.next();
          if (!fetched) {
            close();
          }
        }
        return fetched;
      } catch (IOException e) {
        throw Scalas.raise(e);
      }
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      fetched = false;
      return reader.get();
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        reader.close();
      }
    }
  }
}
