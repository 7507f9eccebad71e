package io.pixelsdb.pixels.cli.meta;

import com.fasterxml.jackson.core.JsonGenerator;
import io.pixelsdb.pixels.cli.text.Json;
import io.pixelsdb.pixels.cli.text.JsonLines;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints a report for programs, on one line. */
final class JsonReport {
  private JsonReport() {}

  static void print(FileReport report, PrintWriter out) throws IOException {
    FileMetadata metadata = report.metadata();
    try (JsonGenerator json = Json.FACTORY.createGenerator(out)) {
      json.writeStartObject();
      field(json, "file", metadata.fileName());
      field(json, "bytes", report.length());
      field(json, "version", metadata.version());
      field(json, "writerMark", metadata.hasWriterMark());
      field(json, "table", metadata.tableName().orElse(null));
      field(json, "rows", metadata.rowCount());
      field(json, "pixelStride", metadata.pixelStride());
      field(json, "schema", metadata.schema().toString());
      json.writeArrayFieldStart("rowGroups");
      for (RowGroup group : metadata.rowGroups()) {
        json.writeStartObject();
        field(json, "rows", group.rowCount());
        field(json, "bytes", group.dataBytes());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeArrayFieldStart("columns");
      java.util.function.ToDoubleFunction<NodeReport> shares = report.shares();
      for (NodeReport node : report.nodes()) {
        write(json, node, shares.applyAsDouble(node));
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void write(JsonGenerator json, NodeReport node, double share) throws IOException {
    json.writeStartObject();
    field(json, "path", node.path);
    field(json, "type", node.type.toString());
    list(json, "encodings", node.encodings);
    list(json, "codecs", node.codecs);
    field(json, "bloomFilter", node.hasBloomFilter);
    field(json, "count", node.count);
    field(json, "nulls", node.nullCount);
    field(json, "min", node.minimum);
    field(json, "max", node.maximum);
    field(json, "bytes", node.bytes);
    field(json, "uncompressedBytes", node.uncompressedBytes);
    field(json, "share", share);
    json.writeEndObject();
  }

  private static void field(JsonGenerator json, String name, @Nullable Object value)
      throws IOException {
    json.writeFieldName(name);
    JsonLines.write(json, value);
  }

  private static void list(JsonGenerator json, String name, Set<String> items) throws IOException {
    json.writeFieldName(name);
    json.writeArray(items.toArray(String[]::new), 0, items.size());
  }
}
