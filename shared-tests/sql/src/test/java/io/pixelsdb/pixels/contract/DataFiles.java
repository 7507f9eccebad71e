package io.pixelsdb.pixels.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Puts files into the directories of tables, and looks at what the engines put there. */
final class DataFiles {
  private static final Path UPSTREAM =
      Path.of("../../format-core/src/test/resources/reference-files");

  private DataFiles() {}

  static void write(Path file, String schema, Object[]... rows) throws IOException {
    Files.createDirectories(file.getParent());
    try (PixelsWriter writer = PixelsWriter.create(file, Schema.parse(schema))) {
      for (Object[] row : rows) {
        writer.writeRow(row);
      }
      writer.commit();
    }
  }

  static Object[] row(Object... values) {
    return values;
  }

  /** Copies a file that upstream's writer made into a directory. */
  static void copyUpstream(String name, Path directory) throws IOException {
    Files.copy(UPSTREAM.resolve(name), Files.createDirectories(directory).resolve(name));
  }

  /** The values that upstream's writer was given for a file, as text that is still escaped. */
  static List<List<String>> upstreamRows(String name) throws IOException {
    Pattern value = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"|[^,\\[\\]]+");
    try (InputStream lines =
        new GZIPInputStream(Files.newInputStream(UPSTREAM.resolve(name + ".jsonl.gz")))) {
      return new String(lines.readAllBytes(), UTF_8)
          .lines()
          .map(line ->
              value
                  .matcher(line)
                  .results()
                  .map(found ->
                      found.group(1) != null
                          ? found.group(1)
                          : found.group().replace("null", "NULL"))
                  .toList())
          .toList();
    }
  }

  /** The files at any depth that are not hidden, nor in a hidden directory. */
  static List<Path> under(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !("/" + directory.relativize(file)).matches(".*/[._].*"))
          .sorted()
          .toList();
    }
  }

  /** The names in a directory, hidden ones too, but for Hadoop's checksum files. */
  static List<String> names(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.endsWith(".crc"))
          .sorted()
          .toList();
    }
  }
}
