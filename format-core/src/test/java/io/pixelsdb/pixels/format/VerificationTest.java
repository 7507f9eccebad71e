package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.verify.Verification;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerificationTest {
  /** The reference files on which upstream's reader fails, or returns other values. */
  private static final String MISREAD_BY_UPSTREAM =
      "(quirk_boolean|quirk_vector|v010|y2025_binary|y2025_el[01]|y2025_smallint).*";

  private static Verification verify(MemoryFile file) throws IOException {
    return Verification.of(file, done -> {});
  }

  @Test
  void whatWeWriteIsSound() throws IOException {
    Schema nested =
        Schema.parse(
            "a array<struct<x:double,s:string>>, m map<int,array<decimal(38,2)>>, s struct<b:boolean>");
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed * 7919L);
      Schema schema = seed % 3 == 0 ? nested : RandomRows.ALL_TYPES;
      Map<String, String> settings = new HashMap<>(RandomRows.settingsOfAnyVersion(random));
      if (schema.equals(nested)) {
        settings.put("pixels.bloom.filter.columns", "s.b");
      }
      MemoryFile file =
          MemoryFile.write(
              schema, RandomRows.generate(random, schema, 1 + random.nextInt(400)), settings);
      Verification result = verify(file);
      assertThat(result.upstream().canRead())
          .as("seed " + seed)
          .isEqualTo(result.metadata().version() == 1);
    }
  }

  @Test
  void aChangeInAnyChunkOrBloomFilterIsFound() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 20_000).mapToObj(i -> List.<Object>of("text " + i)).toList();
    MemoryFile file =
        MemoryFile.write(
            Schema.parse("t string"), rows, Map.of("pixels.bloom.filter.columns", "t"));
    for (int position = 0; position < file.bytes.length; position += 3001) {
      byte[] changed = file.bytes.clone();
      changed[position] ^= 4;
      assertThatThrownBy(() -> verify(MemoryFile.of(changed)))
          .isInstanceOf(CorruptFileException.class);
    }
  }

  @Test
  void statisticsThatDoNotHoldAreFound() throws IOException {
    assertThatThrownBy(
            () -> verify(forge(statistic -> statistic.getIntegersBuilder().setMaximum(8))))
        .hasMessageContaining("column 'n': the statistics of pixel 0 have a maximum below");
    assertThatThrownBy(
            () -> verify(forge(statistic -> statistic.getIntegersBuilder().setMinimum(2))))
        .hasMessageContaining("a minimum above");
    assertThatThrownBy(() -> verify(forge(statistic -> statistic.setNullCount(2))))
        .isInstanceOf(CorruptFileException.class);
  }

  private static MemoryFile forge(Consumer<Wire.ColumnStatistic.Builder> change)
      throws IOException {
    return ForgedFile.ofFirstChunk(
        MemoryFile.write(Schema.parse("n int"), List.of(List.of(1), List.of(9)), Map.of()),
        (index, encoding) ->
            change.accept(index.getPixelStatisticsBuilder(0).getStatisticBuilder()));
  }

  @Test
  void verdictsMatchWhatUpstreamsReaderDid() throws IOException {
    Path folder = Path.of("src/test/resources/reference-files");
    for (JsonNode entry :
        new ObjectMapper().readTree(folder.resolve("manifest.json").toFile()).get("files")) {
      if (!entry.get("status").asText().equals("lossy")) {
        Path file = folder.resolve(entry.get("file").asText());
        assertThat(Verification.of(file).upstream().canRead())
            .as(file.toString())
            .isEqualTo(!entry.get("file").asText().matches(MISREAD_BY_UPSTREAM));
      }
    }
  }
}
