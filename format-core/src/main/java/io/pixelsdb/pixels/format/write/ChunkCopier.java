package io.pixelsdb.pixels.format.write;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.io.Read;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the row groups of some files as one file, without decoding them. The chunks of a column
 * lie together, so that one request reads it, and all footers lie at the end.
 */
@Internal
public final class ChunkCopier {
  /** Chunks are fetched in batches of about this size. */
  private static final int BATCH_BYTES = 32 << 20;

  /** About the memory of a chunk's parsed index, for each of its pixels and once more. */
  private static final int INDEX_BYTES = 512;

  private final List<Group> groups = new ArrayList<>();
  private final List<Piece> batch = new ArrayList<>();
  private final FileAssembler assembler;
  private long batchBytes;

  /** A row group on its way. */
  private static final class Group {
    final InputFile file;
    final RowGroupFooter footer;
    final RowGroupEntries entries;

    Group(InputFile file, RowGroup rowGroup, RowGroupFooter footer, int nodeCount) {
      this.file = file;

      this.footer = footer;
      this.entries = new RowGroupEntries(nodeCount, rowGroup.rowCount());
    }
  }

  /** A chunk and its Bloom filter, which is empty if it has none. */
  private static final class Piece {
    final Group group;
    final int node;
    final ChunkMetadata chunk;
    final Read bytes;
    final Read bloomFilter;

    Piece(Group group, int node) throws IOException {
      this.group = group;
      this.node = node;
      this.chunk = group.footer.takeChunk(node);
      this.bytes = Read.of(chunk.fileOffset(), chunk.storedLength());
      this.bloomFilter = chunk.bloomFilterRead();
    }
  }

  private ChunkCopier(FileAssembler assembler) {
    this.assembler = assembler;
  }

  /** Whether a file's row groups can go unchanged into one with this schema and stride. */
  public static boolean canCopy(FileMetadata source, Schema schema, int pixelStride) {
    // Without the mark, its statistics are not true enough to come under ours.
    return source.hasWriterMark()
        && source.pixelStride() == pixelStride
        && source.schema().equals(schema);
  }

  /**
   * Copies files for which {@link #canCopy} holds, and commits the target or discards it.
   *
   * @param options those of their schema's table; encodings and codecs stay as they are
   * @param columnOrder the positions of all columns, in the order in which they are to lie
   */
  public static void copy(
      List<InputFile> sources,
      OutputFile target,
      Schema schema,
      WriteOptions options,
      List<Integer> columnOrder)
      throws IOException {
    Resources.closeOnFailure(
        target::discard,
        () -> {
          FileAssembler assembler = new FileAssembler(target, schema, options);
          ChunkCopier copier = new ChunkCopier(assembler);
          for (List<Group> ofFile :
              Parallel.map(sources, source -> groupsOf(source, schema, options))) {
            copier.groups.addAll(ofFile);
          }
          assembler.checkRowCount(
              copier.groups.stream().mapToLong(group -> group.entries.rowCount).sum());
          copier.writeChunks(schema.tree(), columnOrder);
          for (Group group : copier.groups) {
            assembler.addRowGroup(group.entries);
          }
          assembler.writeTail();
          target.commit();
          return target;
        });
  }

  private static List<Group> groupsOf(InputFile file, Schema schema, WriteOptions options)
      throws IOException {
    FileMetadata metadata = FileMetadata.read(file);
    if (!canCopy(metadata, schema, options.pixelStride())) {
      throw new IOException(file.name() + " has changed, so its chunks cannot be copied");
    }
    List<Read> footers =
        metadata.rowGroups().stream()
            .map(group -> Read.of(group.footerOffset(), group.footerBytes()))
            .collect(toList());
    file.readAll(footers);
    List<Group> groups = new ArrayList<>();
    for (RowGroup group : metadata.rowGroups()) {
      groups.add(
          new Group(
              file,
              group,
              group.parseFooter(footers.get(group.index()).target),
              schema.tree().size()));
    }
    return groups;
  }

  private void writeChunks(ColumnTree tree, List<Integer> columnOrder) throws IOException {
    for (int column : columnOrder) {
      for (int node : tree.subtree(column)) {
        for (Group group : groups) {
          Piece piece = new Piece(group, node);
          batch.add(piece);
          batchBytes += (long) piece.bytes.length + piece.bloomFilter.length;
          batchBytes += (piece.chunk.rows().pixelCount() + 1L) * INDEX_BYTES;
          if (batchBytes >= BATCH_BYTES) {
            writeBatch();
          }
        }
      }
    }
    writeBatch();
  }

  private void writeBatch() throws IOException {
    Map<InputFile, List<Read>> reads = new LinkedHashMap<>();
    for (Piece piece : batch) {
      Collections.addAll(
          reads.computeIfAbsent(piece.group.file, file -> new ArrayList<>()),
          piece.bytes,
          piece.bloomFilter);
    }
    Parallel.map(
        new ArrayList<>(reads.entrySet()),
        entry -> {
          entry.getKey().readAll(entry.getValue());
          return entry;
        });
    for (Piece piece : batch) {
      // The source will be deleted, so this is the last chance to read it again.
      piece.chunk.verify(piece.bytes.target, piece.bloomFilter.target);
      assembler.copyChunk(
          piece.node,
          piece.chunk.messages(),
          piece.bytes.target,
          piece.bloomFilter.target,
          piece.group.entries);
    }
    batch.clear();
    batchBytes = 0;
  }
}
