package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this JVM, on files in a temporary folder. */
abstract class CommandFixture {
  record Result(int status, String out, String err) {}

  @TempDir Path folder;

  static Result run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        PixelsCommand.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Result(status, out.toString(), err.toString());
  }

  static Result succeed(Object... arguments) {
    Result result = run(arguments);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  /** Returns what it printed to standard error. */
  static String fail(Object... arguments) {
    Result result = run(arguments);
    assertThat(result.status()).as(result.err()).isNotZero();
    assertThat(result.err()).contains("Error: ").doesNotContain("\tat ", "Exception");
    return result.err();
  }

  Path text(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  Path pixels(String name, String schema, List<?>... rows) throws IOException {
    try (PixelsWriter writer = PixelsWriter.create(folder.resolve(name), Schema.parse(schema))) {
      for (List<?> row : rows) {
        writer.writeRow(row.toArray());
      }
      writer.commit();
    }
    return folder.resolve(name);
  }

  /** Converts a file to a new Pixels file. */
  Path convert(Path input, Object... options) {
    Path output = folder.resolve(UUID.randomUUID() + ".pxl");
    succeed(Stream.concat(Stream.of("convert", input, output), Stream.of(options)).toArray());
    return output;
  }

  /** Returns why a file cannot be converted, having checked that nothing is left behind. */
  String refusal(Path input, Object... options) {
    Path output = folder.resolve("refused/out.pxl");
    String message =
        fail(Stream.concat(Stream.of("convert", input, output), Stream.of(options)).toArray());
    assertThat(output.getParent().toFile().list()).isNullOrEmpty();
    return message;
  }

  static String rows(Path file) {
    return succeed("cat", file).out();
  }

  static String schema(Path file) throws IOException {
    try (PixelsReader reader = PixelsReader.open(file)) {
      return reader.schema().toString();
    }
  }
}
