package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.metadata.ChunkMetadata;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
  private static final int ROWS = 50_000;

  private static MemoryFile write(String type, String codec, IntFunction<Object> values)
      throws IOException {
    List<List<Object>> rows = IntStream.range(0, ROWS).mapToObj(values).map(List::of).toList();
    MemoryFile file =
        MemoryFile.write(Schema.parse("c " + type), rows, Map.of("pixels.compression", codec));
    assertThat(RandomRows.text(file.rows(Scan.ALL))).isEqualTo(RandomRows.text(rows));
    return file;
  }

  private static ChunkMetadata chunk(MemoryFile file) throws IOException {
    return file.metadata().rowGroups().get(0).readFooter(file).chunk(0);
  }

  private static double bitsPerValue(String type, IntFunction<Object> values) throws IOException {
    return 8.0 * chunk(write(type, "lz4", values)).storedLength() / ROWS;
  }

  @Test
  void numbersTakeLittleMoreThanTheirInformation() throws IOException {
    Random random = new Random(1);
    long[] few = random.longs(16).toArray();

    assertThat(
            bitsPerValue(
                "decimal(15,2)", i -> BigDecimal.valueOf(90_000 + random.nextInt(4096), 2)))
        .isLessThan(12.5);
    assertThat(bitsPerValue("decimal(38,2)", i -> BigDecimal.valueOf(random.nextInt(4096), 2)))
        .isLessThan(12.5);
    assertThat(bitsPerValue("double", i -> random.nextInt(4096) / 100.0)).isLessThan(12.5);
    assertThat(bitsPerValue("float", i -> (float) (random.nextInt(4096) / 100.0))).isLessThan(12.5);
    assertThat(bitsPerValue("bigint", i -> few[random.nextInt(16)])).isLessThan(4.5);
    assertThat(bitsPerValue("double", i -> Math.sqrt(random.nextInt(16)))).isLessThan(4.5);
    assertThat(
            bitsPerValue("binary", i -> BigInteger.valueOf(few[random.nextInt(16)]).toByteArray()))
        .isLessThan(4.5);
  }

  @Test
  void aPixelThatOutgrowsTheSampleFallsBack() throws IOException {
    Random random = new Random(2);
    long[] few = random.longs(16).toArray();
    assertThat(
            bitsPerValue(
                "bigint", i -> i / 10_000 == 2 ? random.nextLong() : few[random.nextInt(16)]))
        .isBetween(16.0, 17.0);
    assertThat(bitsPerValue("double", i -> i == 25_000 ? -0.0 : random.nextInt(4096) / 100.0))
        .isBetween(13.0, 24.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void onlyBlocksThatGainAreCompressedAndOnlyNeededOnesRead(String codec) throws IOException {
    Random random = new Random(3);
    assertThat(chunk(write("bigint", codec, i -> random.nextLong())).codec()).isNull();

    MemoryFile file =
        write(
            "string",
            codec,
            i ->
                String.format(
                    "%06d is a rather ordinary remark on order %d", i, random.nextLong()));
    assertThat(file.metadata().version()).isEqualTo(2);
    assertThat(chunk(file).codec()).hasToString(codec.toUpperCase(Locale.ROOT));
    assertThat(chunk(file).storedLength()).isLessThan(chunk(file).length() / 2);

    file.bytesRead = 0;
    assertThat(file.rows(Scan.ALL.where(Filter.startsWith("c", "012345")))).hasSize(1);
    assertThat(file.bytesRead).isLessThan(file.bytes.length / 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "ZSTD"})
  void aHugeMonotonousValueStaysWithinTheReadersLimits(String codec) throws IOException {
    List<List<Object>> rows = List.of(List.of("x".repeat(9_000_000)));
    MemoryFile file =
        MemoryFile.write(Schema.parse("s string"), rows, Map.of("pixels.compression", codec));

    assertThat(file.bytes.length).isLessThan(60_000);
    assertThat(file.rows(Scan.ALL)).isEqualTo(rows);
  }

  @Test
  void flatTablesStayVersion1ByDefault() throws IOException {
    assertThat(write("int", "none", i -> i).metadata().version()).isEqualTo(1);
  }

  @Test
  void anUnknownCodecOrEncodingIsRefusedByName() throws IOException {
    MemoryFile file = write("string", "zstd", i -> "value " + i);

    assertThatThrownBy(() ->
            ForgedFile.ofFirstChunk(file, (index, encoding) -> index.setCodec(2)).rows(Scan.ALL))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContainingAll("memory.pxl", "codec snappy", "column 'c'");
    assertThatThrownBy(() ->
            ForgedFile.ofFirstChunk(file, (index, encoding) -> encoding.setKind(1077))
                .rows(Scan.ALL))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining("encoding 1077");
  }

  @Test
  void aBlockThatClaimsAnotherSizeIsRefused() throws IOException {
    MemoryFile file = write("string", "zstd", i -> "value " + i);
    MemoryFile absurd =
        ForgedFile.ofFirstChunk(file, (index, encoding) -> index.setBlockLengths(0, 2_000_000_000));

    assertThatThrownBy(() -> absurd.rows(Scan.ALL))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll("column 'c'", "claims to hold 2000000000");
    assertThat(absurd.largestTarget).isLessThanOrEqualTo(absurd.bytes.length);
    for (int change : new int[] {1, -1}) {
      MemoryFile wrong =
          ForgedFile.ofFirstChunk(
              file,
              (index, encoding) ->
                  index
                      .setBlockLengths(1, index.getBlockLengths(1) + change)
                      .setBlockLengths(2, index.getBlockLengths(2) - change));
      assertThatThrownBy(() -> wrong.rows(Scan.ALL))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContaining("column 'c'");
    }
  }
}
