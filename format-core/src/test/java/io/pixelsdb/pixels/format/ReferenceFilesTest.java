package io.pixelsdb.pixels.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that upstream's writers made, against the values that they were given. */
class ReferenceFilesTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("pixels.referenceFiles", "src/test/resources/reference-files"));
  private static final ObjectMapper JSON = new ObjectMapper();

  record Reference(JsonNode entry) {
    MemoryFile file() throws IOException {
      return load(toString());
    }

    Schema schema() {
      return Schema.parse(
          entry
              .get("schema")
              .valueStream()
              .map(column ->
                  "`"
                      + column.get("name").asText().replace("`", "``")
                      + "` "
                      + column.get("type").asText())
              .collect(joining(",")));
    }

    List<List<Object>> rows() throws IOException {
      Schema schema = schema();
      try (InputStream in =
          new GZIPInputStream(
              Files.newInputStream(FOLDER.resolve(entry.get("expected").asText())))) {
        return JSON
            .readerFor(JsonNode.class)
            .<JsonNode>readValues(JSON.createParser(in))
            .readAll()
            .stream()
            .map(row ->
                IntStream.range(0, schema.size())
                    .mapToObj(i -> value(schema.type(i), row.get(i)))
                    .toList())
            .toList();
      }
    }

    @Override
    public String toString() {
      return entry.get("file").asText();
    }
  }

  static Stream<Reference> faithfulFiles() throws IOException {
    return JSON.readTree(FOLDER.resolve("manifest.json").toFile())
        .get("files")
        .valueStream()
        .filter(entry -> !entry.get("status").asText().equals("lossy"))
        .map(Reference::new);
  }

  private static MemoryFile load(String name) throws IOException {
    return MemoryFile.of(Files.readAllBytes(FOLDER.resolve(name)));
  }

  private static Object value(Type type, JsonNode node) {
    if (node.isNull()) {
      return null;
    }
    String text = node.asText();
    return switch (type.kind()) {
      case BOOLEAN -> node.asBoolean();
      case FLOAT -> Float.intBitsToFloat(Integer.parseUnsignedInt(text.substring(2), 16));
      case DOUBLE -> Double.longBitsToDouble(Long.parseUnsignedLong(text.substring(2), 16));
      case DECIMAL -> new BigDecimal(text);
      case CHAR -> text.replaceAll(" +\\z", "");
      case VARCHAR, STRING -> text;
      case BINARY -> HexFormat.of().parseHex(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      case VECTOR ->
          node.valueStream().mapToDouble(element -> (Double) value(Type.DOUBLE, element)).toArray();
      default -> Values.fromLong(type, node.asLong());
    };
  }

  @ParameterizedTest
  @MethodSource("faithfulFiles")
  void returnsItsValuesAtAnyBatchSize(Reference reference) throws IOException {
    MemoryFile file = reference.file();
    assertThat(file.metadata().schema()).isEqualTo(reference.schema());
    assertThat(file.metadata().rowGroups()).hasSize(reference.entry.get("rowGroups").asInt());
    List<String> expected = RandomRows.text(reference.rows());
    assertThat(expected).hasSize(reference.entry.get("rows").asInt());
    for (int batchSize : new int[] {1, 9, 1024}) {
      assertThat(RandomRows.text(file.rows(Scan.ALL, batchSize))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("faithfulFiles")
  void faultyStatisticsNeverChangeAnAnswer(Reference reference) throws IOException {
    List<List<Object>> rows = reference.rows();
    RandomFilter.checkOn(
        reference.file(),
        Scan.ALL,
        reference.schema(),
        rows,
        new Random(1),
        rows.size() < 200 ? 1000 : 60);
    AggregationTest.checkExtremes(reference.file());
  }

  @ParameterizedTest
  @MethodSource("faithfulFiles")
  void anyRangesThatCoverItYieldEachRowOnce(Reference reference) throws IOException {
    MemoryFile file = reference.file();
    Random random = new Random(2);
    for (int round = 0; round < 3; round++) {
      List<List<Object>> rows = new ArrayList<>();
      for (long start = 0; start < file.length(); ) {
        long length =
            Math.min(file.length() - start, random.nextLong(1 + file.length() / (1 + 5 * round)));
        rows.addAll(file.rows(Scan.ALL.inRange(start, length)));
        start += length;
      }
      assertThat(RandomRows.text(rows)).isEqualTo(RandomRows.text(reference.rows()));
    }
  }

  @ParameterizedTest
  @MethodSource("faithfulFiles")
  void damageWithoutChecksumsGivesRowsOrAnErrorThatNamesTheFile(Reference reference)
      throws IOException {
    byte[] bytes = reference.file().bytes;
    Random random = new Random(3);
    for (int round = 0; round < Math.min(300, 2_000_000 / bytes.length); round++) {
      byte[] damaged = bytes.clone();
      damaged[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
      try (PixelsReader reader = PixelsReader.open(MemoryFile.of(damaged))) {
        BatchReader batches = reader.batches(Scan.ALL);
        long rows = 0;
        for (Batch batch = batches.newBatch(); batches.next(batch); ) {
          rows += batch.size();
        }
        assertThat(rows).isEqualTo(reference.entry.get("rows").asLong());
      } catch (CorruptFileException | UnsupportedFeatureException e) {
        assertThat(e).hasMessageContaining("memory.pxl");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"one_row", "smallint_tiny", "quirk_vector_padding_flag"})
  void eachChangedByteAndEachCutGivesRowsOrAnErrorThatNamesTheFile(String name) throws IOException {
    byte[] bytes = load(name + ".pxl").bytes;
    for (int position = 0; position < bytes.length; position++) {
      byte[] damaged = bytes.clone();
      damaged[position] ^= (byte) (1 << position % 8);
      FileUses.tryOn(MemoryFile.of(damaged), position % FileUses.COUNT, new Random(position));

      MemoryFile cut = MemoryFile.of(Arrays.copyOf(bytes, position));
      assertThatThrownBy(() -> cut.rows(Scan.ALL))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContaining("memory.pxl");
    }
  }

  @Test
  void corruptRunIsRefusedBeforeAnyOfItsValues() throws IOException {
    MemoryFile file = load("lossy_patched_base_overflow.pxl");
    try (PixelsReader reader = PixelsReader.open(file)) {
      assertThatThrownBy(() -> reader.batches(Scan.ALL).next(Batch.allocate(reader.schema(), 1)))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContainingAll(
              "memory.pxl", "row group 0", "column '" + reader.schema().name(0) + "'");
    }
  }

  @Test
  void valuesThatWereCutInsideACharacterAreFoundByTheirBytes() throws IOException {
    try (PixelsReader reader = PixelsReader.open(load("lossy_varchar_truncated.pxl"))) {
      String name = reader.schema().name(0);
      BatchReader batches = reader.batches(Scan.ALL);
      Batch batch = batches.newBatch();
      assertThat(batches.next(batch)).isTrue();
      BytesVector text = (BytesVector) batch.vector(0);
      for (int row = 0; row < batch.size(); row++) {
        byte[] value =
            Arrays.copyOfRange(
                text.data(), text.starts()[row], text.starts()[row] + text.lengths()[row]);
        assertThat(value).hasSizeLessThanOrEqualTo(4);
        assertThat(reader.rows(Scan.ALL.where(Filter.equal(name, value)))).isNotEmpty();
      }
    }
  }

  @Test
  void littleEndianTailPointerIsUnderstood() throws IOException {
    MemoryFile file = load("one_row.pxl");
    List<String> expected = RandomRows.text(file.rows(Scan.ALL));
    ByteBuffer bytes = ByteBuffer.wrap(file.bytes);
    bytes.putLong(file.bytes.length - 8, Long.reverseBytes(bytes.getLong(file.bytes.length - 8)));
    assertThat(RandomRows.text(file.rows(Scan.ALL))).hasSize(1).isEqualTo(expected);
  }
}
