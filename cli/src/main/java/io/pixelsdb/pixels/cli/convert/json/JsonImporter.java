package io.pixelsdb.pixels.cli.convert.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.pixelsdb.pixels.cli.convert.GivenTypes;
import io.pixelsdb.pixels.cli.convert.Importer;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.files.TextFile;
import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.cli.output.Progress;
import io.pixelsdb.pixels.cli.text.Json;
import io.pixelsdb.pixels.cli.text.JsonValues;
import io.pixelsdb.pixels.cli.text.ValueParser;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Reads JSON objects, one for each row: once for the types, and once for the rows. */
public final class JsonImporter implements Importer {
  @FunctionalInterface
  private interface ObjectHandler {
    void accept(JsonParser json) throws IOException;
  }

  private final Schema given;
  private final ValueParser values;

  public JsonImporter(Schema given, ValueParser values) {
    this.given = given;
    this.values = values;
  }

  @Override
  public Schema findSchema(List<SourceFile> files, PrintWriter err) throws IOException {
    JsonShape rows = new JsonShape(given);
    try (Progress progress = new Progress(err, "Finding types", SourceFile.totalLength(files))) {
      for (SourceFile file : files) {
        forEachObject(
            file,
            progress.step(file.length()),
            json -> rows.add(json, json.currentTokenLocation().getLineNr()));
      }
    }
    Schema schema = rows.fields("", err);
    if (schema.size() == 0 && given.size() == 0) {
      throw new IOException(
          files.get(0).name() + " has no keys. For a file without rows, give --schema");
    } else if (schema.size() == 0) {
      return given;
    }
    GivenTypes _ = new GivenTypes(given, schema.columns().stream().map(Column::name).toList());
    return schema;
  }

  @Override
  public void copy(SourceFile file, Schema schema, PixelsWriter writer, DoubleConsumer progress)
      throws IOException {
    RowEncoder<JsonParser> encoder =
        (json, columns) -> {
          try {
            JsonValues.addFields(json, schema, i -> columns[i], values);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    forEachObject(
        file,
        progress,
        json -> {
          try {
            writer.write(json, encoder);
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
  }

  /** The objects may also be the elements of an array. */
  private static void forEachObject(SourceFile file, DoubleConsumer progress, ObjectHandler handler)
      throws IOException {
    try (TextFile text = new TextFile(file);
        JsonParser json = Json.FACTORY.createParser(text.reader())) {
      try {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
          if (token == JsonToken.START_OBJECT) {
            handler.accept(json);
            progress.accept(text.progress());
          } else if (token != JsonToken.END_ARRAY
              && (token != JsonToken.START_ARRAY
                  || json.getParsingContext().getNestingDepth() > 1)) {
            throw new IllegalArgumentException("a row must be a JSON object");
          }
        }
      } catch (JsonProcessingException e) {
        String reason =
            e.getOriginalMessage().replaceAll("(?s)\\s*\\([^(]*\\[Source.*|: enable .*", "");
        throw failure(file, json.currentLocation(), "", reason, e);
      } catch (IllegalArgumentException e) {
        String path = json.getParsingContext().pathAsPointer().toString();
        throw failure(file, json.currentTokenLocation(), path, Failures.reason(e), e);
      } catch (CharacterCodingException e) {
        throw text.notUtf8(json.currentLocation().getLineNr(), e);
      }
    }
  }

  private static IOException failure(
      SourceFile file, JsonLocation place, String path, String reason, Exception cause) {
    return new IOException(
        "%s, line %d, column %d%s: %s"
            .formatted(
                file.name(),
                place.getLineNr(),
                place.getColumnNr(),
                path.isEmpty() ? "" : " (" + path + ")",
                reason),
        cause);
  }
}
