package io.pixelsdb.pixels.cli.meta;

import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file's footers say.
 *
 * @param nodes the columns, each followed by what is nested in it
 */
record FileReport(FileMetadata metadata, long length, List<NodeReport> nodes) {
  static FileReport read(SourceFile source) throws IOException {
    try (InputFile file = source.open()) {
      FileMetadata metadata = FileMetadata.read(file);
      List<NodeReport> nodes = new ArrayList<>();
      for (int column = 0; column < metadata.schema().size(); column++) {
        addTree(metadata, column, 0, nodes);
      }
      for (RowGroup group : metadata.rowGroups()) {
        RowGroupFooter footer = group.readFooter(file);
        for (NodeReport node : nodes) {
          node.add(footer);
        }
      }
      return new FileReport(metadata, file.length(), nodes);
    }
  }

  private static void addTree(FileMetadata metadata, int node, int depth, List<NodeReport> nodes)
      throws IOException {
    nodes.add(new NodeReport(metadata, node, depth));
    ColumnTree tree = metadata.schema().tree();
    for (int i = 0; i < tree.type(node).children().size(); i++) {
      addTree(metadata, tree.child(node, i), depth + 1, nodes);
    }
  }

  /** A node's part of all chunks' bytes, from 0 to 1. */
  java.util.function.ToDoubleFunction<NodeReport> shares() {
    double total = (double) Math.max(1, nodes.stream().mapToLong(node -> node.bytes).sum());
    return node -> (double) node.bytes / total;
  }
}
