package io.pixelsdb.pixels.cli.meta;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.cli.output.Amounts;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.output.TablePrinter;
import io.pixelsdb.pixels.cli.text.ValueText;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints a report for people. */
final class TextReport {
  private static final int BAR_WIDTH = 10;
  private static final int MAX_BOUND_LENGTH = 27;

  private TextReport() {}

  static void print(FileReport report, PrintWriter out) {
    FileMetadata metadata = report.metadata();
    out.println(metadata.fileName());
    out.println(
        Amounts.bytes(report.length())
            + ", "
            + Amounts.count(metadata.rowCount(), "row")
            + " in "
            + Amounts.count(metadata.rowGroups().size(), "row group")
            + ", "
            + Amounts.count(metadata.pixelStride(), "row")
            + " to a pixel, format version "
            + metadata.version()
            + (metadata.hasWriterMark() ? "" : ", from another writer")
            + metadata.tableName().map(table -> ", table " + Printable.of(table)).orElse(""));
    out.println();
    printColumns(report, out);
    out.println();
    try (TablePrinter table = new TablePrinter(out)) {
      table.columns(List.of("row group", "rows", "size"));
      for (RowGroup group : metadata.rowGroups()) {
        table.row(
            Arrays.asList(
                String.valueOf(group.index()),
                String.valueOf(group.rowCount()),
                size(group.dataBytes())));
      }
    }
  }

  private static void printColumns(FileReport report, PrintWriter out) {
    java.util.function.ToDoubleFunction<NodeReport> shares = report.shares();
    double largest = report.nodes().stream().mapToDouble(shares).max().orElse(1);
    try (TablePrinter table = new TablePrinter(out)) {
      table.columns(List.of("column", "type", "encoding", "nulls", "min", "max", "size", "share"));
      for (NodeReport node : report.nodes()) {
        double share = shares.applyAsDouble(node);
        table.row(
            Arrays.asList(
                "  ".repeat(node.depth) + node.name,
                node.type.isNested()
                    ? node.type.kind().name().toLowerCase(Locale.ROOT)
                    : node.type.toString(),
                String.join(", ", node.encodings)
                    + node.codecs.stream().map(codec -> " + " + codec).collect(joining())
                    + (node.hasBloomFilter ? " + Bloom filter" : ""),
                node.nullCount == null ? "" : node.nullCount.toString(),
                bound(node.minimum),
                bound(node.maximum),
                size(node.bytes),
                String.format(Locale.ROOT, "%5.1f%% %s", 100 * share, bar(share / largest))));
      }
    }
  }

  private static String size(long bytes) {
    return "%10s".formatted(Amounts.bytes(bytes));
  }

  private static String bound(@Nullable Object value) {
    String text = value == null ? "" : ValueText.of(value);
    return value instanceof String && text.codePointCount(0, text.length()) > MAX_BOUND_LENGTH
        ? text.substring(0, text.offsetByCodePoints(0, MAX_BOUND_LENGTH - 1)) + "…"
        : text;
  }

  private static String bar(double part) {
    int eighths = (int) Math.round(part * BAR_WIDTH * 8);
    return "█".repeat(eighths / 8) + " ▏▎▍▌▋▊▉".charAt(eighths % 8);
  }
}
