package io.pixelsdb.pixels.format;

import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.split.DataFile;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A file in memory that records what is read from it. */
final class MemoryFile implements InputFile, OutputFile, DataFile {
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  byte[] bytes = {};
  int mergeGapBytes = 16 << 10;
  boolean isRemote;
  final Object version = new Object();
  int requests;
  long bytesRead;
  int largestTarget;
  java.util.function.LongFunction<List<String>> hosts = position -> List.of();

  static MemoryFile of(byte[] bytes) {
    MemoryFile file = new MemoryFile();
    file.bytes = bytes;
    return file;
  }

  static MemoryFile write(Schema schema, List<List<Object>> rows, Map<String, String> settings)
      throws IOException {
    return write(schema, rows, WriteOptions.from(settings::get));
  }

  static MemoryFile write(Schema schema, List<List<Object>> rows, WriteOptions options)
      throws IOException {
    MemoryFile file = new MemoryFile();
    try (PixelsWriter writer = PixelsWriter.create(file, schema, options)) {
      for (List<Object> row : rows) {
        writer.writeRow(row.toArray());
      }
      writer.commit();
    }
    return file;
  }

  List<List<Object>> rows(Scan scan) throws IOException {
    return rows(scan, 1000);
  }

  List<List<Object>> rows(Scan scan, int batchSize) throws IOException {
    try (PixelsReader reader = PixelsReader.open(this)) {
      BatchReader batches = reader.batches(scan);
      Batch batch = Batch.allocate(batches.schema(), batchSize);
      List<List<Object>> rows = new ArrayList<>();
      while (batches.next(batch)) {
        IntStream.range(0, batch.size()).forEach(row -> rows.add(batch.row(row)));
      }
      return rows;
    }
  }

  FileMetadata metadata() throws IOException {
    return FileMetadata.read(this);
  }

  @Override
  public String name() {
    return "memory.pxl";
  }

  @Override
  public OutputStream stream() {
    return written;
  }

  @Override
  public void commit() {
    bytes = written.toByteArray();
  }

  @Override
  public void discard() {
    written.reset();
  }

  @Override
  public long length() {
    return bytes.length;
  }

  @Override
  public Object version() {
    return version;
  }

  @Override
  public InputFile open() {
    return this;
  }

  @Override
  public List<String> hostsAt(long position) {
    return hosts.apply(position);
  }

  @Override
  public synchronized void read(long position, byte[] target, int offset, int length) {
    System.arraycopy(bytes, (int) position, target, offset, length);
    requests++;
    bytesRead += length;
    largestTarget = Math.max(largestTarget, target.length);
  }

  @Override
  public boolean isRemote() {
    return isRemote;
  }

  @Override
  public int mergeGapBytes() {
    return mergeGapBytes;
  }

  @Override
  public void close() {}
}
