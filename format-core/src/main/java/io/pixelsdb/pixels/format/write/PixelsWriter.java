package io.pixelsdb.pixels.format.write;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.io.LocalOutputFile;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Pixels file. The file appears on {@link #commit}; after any failure it never does.
 *
 * <pre>{@code
 * try (PixelsWriter writer = PixelsWriter.create(path, Schema.parse("id bigint, name string"))) {
 *   writer.writeRow(1, "one");
 *   writer.commit();
 * }
 * }</pre>
 */
public final class PixelsWriter implements Closeable {
  private enum State {
    OPEN,
    /** Failed while freeing memory for another writer, and has not told its owner yet. */
    FAILED,
    COMMITTED,
    ABORTED
  }

  private final OutputFile file;
  private final Schema schema;
  private final MemoryBudget budget;
  private final FileAssembler assembler;
  private final RowGroupWriter rowGroups;

  /** Keeps the budget, which acts on any thread, from flushing in the middle of a row. */
  private final ReentrantLock lock = new ReentrantLock();

  private final MemoryBudget.Holder holder = this::releaseIfIdle;
  private State state = State.OPEN;
  private @Nullable Throwable failure;
  private long rowCount;

  private PixelsWriter(OutputFile file, Schema schema, WriteOptions options) {
    checkWritable(schema);
    ChunkWriter.checkBloomFilters(schema.tree(), options);
    this.file = file;
    this.schema = schema;
    this.budget = options.budget();
    this.assembler = new FileAssembler(file, schema, options);
    this.rowGroups = new RowGroupWriter(schema, options, assembler);
  }

  /** Starts a file that does not exist yet. */
  public static PixelsWriter create(Path path, Schema schema) throws IOException {
    return create(path, schema, WriteOptions.DEFAULTS);
  }

  public static PixelsWriter create(Path path, Schema schema, WriteOptions options)
      throws IOException {
    return create(LocalOutputFile.create(path), schema, options);
  }

  /** The writer owns the file from here on, and discards it if this fails. */
  public static PixelsWriter create(OutputFile file, Schema schema, WriteOptions options)
      throws IOException {
    return Resources.closeOnFailure(file::discard, () -> new PixelsWriter(file, schema, options));
  }

  /**
   * Refuses a schema that no file can have.
   *
   * @throws IllegalArgumentException naming the column
   */
  public static void checkWritable(Schema schema) {
    if (schema.size() == 0) {
      throw new IllegalArgumentException("A Pixels file needs at least one column");
    }
    ColumnTree tree = schema.tree();
    if (tree.size() > Limits.MAX_COLUMNS) {
      throw new IllegalArgumentException(
          "Column '"
              + tree.path(Limits.MAX_COLUMNS)
              + "' is past the limit of "
              + Limits.MAX_COLUMNS
              + " columns. With the parts of its nested types, the schema has "
              + tree.size());
    }
    Set<List<Object>> siblings = new HashSet<>();
    for (int node = 0; node < tree.size(); node++) {
      if (tree.type(node).kind() == Type.Kind.VECTOR) {
        throw Column.cannotStore(tree.path(node), tree.type(node));
      } else if (!siblings.add(Arrays.asList(tree.parent(node), tree.column(node).name()))) {
        throw new IllegalArgumentException("Two columns are named '" + tree.path(node) + "'");
      }
    }
  }

  /**
   * Writes a row of nulls and the objects that {@link io.pixelsdb.pixels.format.schema.Values}
   * lists. Any Number that fits will do.
   */
  public void writeRow(@Nullable Object... values) throws IOException {
    write(
        values,
        (row, columns) -> {
          if (row.length != columns.length) {
            throw new IllegalArgumentException(
                "A row of " + row.length + " values does not fit (" + schema + ")");
          }
          for (int i = 0; i < columns.length; i++) {
            columns[i].addObject(row[i]);
          }
        });
  }

  /** Writes the rows of a batch whose vectors have the schema's types. */
  public void write(Batch batch) throws IOException {
    guarded(() -> {
      List<Type> types =
          IntStream.range(0, batch.columnCount())
              .mapToObj(i -> batch.vector(i).type())
              .collect(toList());
      if (!types.equals(schema.columns().stream().map(Column::type).collect(toList()))) {
        throw new IllegalArgumentException(
            "A batch of " + types + " does not fit (" + schema + ")");
      }
      reportIf(rowGroups.drain());
      for (int from = 0; from < batch.size(); ) {
        int to = rowGroups.sliceEnd(batch, from);
        countRows(to - from);
        reportIf(rowGroups.add(batch, from, to));
        from = to;
      }
    });
  }

  /** Writes a row of the caller's own class. */
  public <T> void write(T row, RowEncoder<T> encoder) throws IOException {
    guarded(() -> {
      countRows(1);
      reportIf(rowGroups.add(row, encoder));
    });
  }

  public long rowCount() {
    return rowCount;
  }

  /** The bytes that have gone to the file; after the commit, its length. */
  public long bytesWritten() {
    return assembler.bytesWritten();
  }

  /** Completes the file and makes it appear. */
  public void commit() throws IOException {
    guarded(() -> {
      rowGroups.flush();
      assembler.writeTail();
      file.commit();
      end(State.COMMITTED);
    });
  }

  /** Discards the file, unless it is committed. */
  public void abort() throws IOException {
    lock.lock();
    try {
      if (state == State.OPEN || state == State.FAILED) {
        end(State.ABORTED);
        file.discard();
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Does nothing after a commit, an abort or a failure. Otherwise it discards the file and throws,
   * so that neither an exception in a try block nor a forgotten commit goes unnoticed.
   */
  @Override
  public void close() throws IOException {
    boolean undecided = state == State.OPEN || state == State.FAILED;
    abort();
    if (undecided) {
      throw new IllegalStateException(
          file.name() + " was discarded: its writer was closed without commit()", failure);
    }
  }

  private void countRows(int added) throws IOException {
    assembler.checkRowCount(rowCount + added);
    rowCount += added;
  }

  private void reportIf(boolean hasGrown) throws IOException {
    if (hasGrown) {
      budget.report(holder, rowGroups.claimedBytes());
      budget.enforce();
      checkOpen();
      checkFooterMemory();
    }
  }

  /** Writers that crowd each other make tiny row groups, whose footers would fill the heap. */
  private void checkFooterMemory() throws IOException {
    MemoryBudget footers = MemoryBudget.FOOTERS;
    footers.report(holder, assembler.heldBytes());
    if (footers.isExceeded()) {
      throw new IOException(
          file.name()
              + ": the footers of the open files ("
              + footers.holderCount()
              + ") pass the limit of "
              + footers.limitBytes()
              + " bytes, a quarter of the heap. Sort the rows by partition, divide them among"
              + " more tasks, or raise the heap");
    }
  }

  @FunctionalInterface
  private interface Action {
    void run() throws IOException;
  }

  /** Runs an action under the lock, and aborts if it fails. */
  private void guarded(Action action) throws IOException {
    lock.lock();
    try {
      checkOpen();
      action.run();
    } catch (IOException | RuntimeException | Error e) {
      failure = failure == null ? e : failure;
      Resources.closeAfter(e, this::abort);
      throw e;
    } finally {
      lock.unlock();
    }
  }

  private void checkOpen() throws IOException {
    if (state == State.OPEN) {
      return;
    } else if (failure != null && state != State.COMMITTED) {
      throw new IOException("Writing " + file.name() + " failed: " + failure.getMessage(), failure);
    }
    throw new IllegalStateException("The writer of " + file.name() + " is closed");
  }

  private void releaseIfIdle() {
    if (!lock.tryLock()) {
      return;
    }
    try {
      if (state == State.OPEN) {
        // Until the flush is through: an Error that passes here must not leave it half done.
        state = State.FAILED;
        rowGroups.flush();
        end(State.OPEN);
      }
    } catch (IOException | RuntimeException e) {
      failure = e;
      end(State.FAILED);
    } finally {
      lock.unlock();
    }
  }

  /** Frees the buffers and moves to the next state. */
  private void end(State next) {
    state = next;
    rowGroups.dropBuffers();
    budget.report(holder, 0);
    MemoryBudget.FOOTERS.report(holder, next == State.OPEN ? assembler.heldBytes() : 0);
  }
}
