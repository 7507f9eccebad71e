package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregate;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregation;
import io.pixelsdb.pixels.format.internal.aggregate.PartialAggregator;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file of ours gives the right rows or an error that names it. */
@ParameterizedClass
@ValueSource(strings = {"none", "lz4", "zstd"})
class DamageTest {
  private final List<List<Object>> rows;
  private final MemoryFile file;

  DamageTest(String codec) throws IOException {
    Schema schema =
        Schema.parse(
            RandomRows.ALL_TYPES
                + (codec.equals("none") ? "" : ", n array<struct<m:map<int,string>>>"));
    rows = RandomRows.generate(new Random(5), schema, 12);
    file =
        MemoryFile.write(
            schema,
            rows,
            Map.of(
                "pixels.row.index.stride",
                "4",
                "pixels.stripe.size",
                "800",
                "pixels.bloom.filter.columns",
                "s",
                "pixels.compression",
                codec));
  }

  /** Answers that depend on values, on statistics and Bloom filters, and on statistics alone. */
  private List<Parallel.Task<MemoryFile, Object>> queries() {
    Object text = rows.stream().map(row -> row.get(11)).filter(Objects::nonNull).toList().get(1);
    Aggregation extremes =
        Aggregation.of(
            List.of(), List.of(Aggregate.countRows(), Aggregate.min("s"), Aggregate.max("s")));
    return List.of(
        source -> RandomRows.text(source.rows(Scan.ALL, 16)),
        source -> source.rows(Scan.ALL.select("s").where(Filter.equal("s", text)), 16),
        source -> {
          try (PixelsReader reader = PixelsReader.open(source)) {
            PartialAggregator partials =
                new PartialAggregator(reader, Scan.ALL, extremes, (aggregate, row) -> null);
            List<String> results = new ArrayList<>();
            for (Object[] row = partials.next(); row != null; row = partials.next()) {
              results.add(Arrays.deepToString(row));
            }
            return results;
          }
        });
  }

  @Test
  void anyChangedByteIsHarmlessOrNoticed() throws IOException {
    assertThat(file.metadata().rowGroups()).hasSizeGreaterThan(1);
    for (Parallel.Task<MemoryFile, Object> query : queries()) {
      Object expected = query.apply(file);
      int noticed = 0;
      for (int position = 0; position < file.bytes.length; position++) {
        for (int flip : new int[] {1 << position % 7, 0x80}) {
          byte[] damaged = file.bytes.clone();
          damaged[position] ^= (byte) flip;
          try {
            assertThat(query.apply(MemoryFile.of(damaged)))
                .as("byte %d", position)
                .isEqualTo(expected);
          } catch (CorruptFileException e) {
            assertThat(e).hasMessageContaining("memory.pxl");
            noticed++;
          }
        }
      }
      assertThat(noticed).isPositive();
    }
  }

  @Test
  void withoutItsMarkAndChecksumItDoesNotPassForAFileOfUpstreams() throws IOException {
    ForgedFile forged = new ForgedFile(file.bytes);
    forged.tail.getPostscriptBuilder().clearWriterMark();

    assertThatThrownBy(() ->
            forged
                .assemble(tail -> tail.getFooterBuilder().addRowGroupFooterChecksums(1))
                .metadata())
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("fails its checksum");
  }

  @Test
  void aFileCutAtAnyLengthIsRefused() {
    for (int length = 0; length < file.bytes.length; length++) {
      MemoryFile cut = MemoryFile.of(Arrays.copyOf(file.bytes, length));
      assertThatThrownBy(() -> cut.rows(Scan.ALL))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContaining("memory.pxl");
    }
  }

  @Test
  void damageInAChunkNamesRowGroupAndColumn() throws IOException {
    file.bytes[(int) file.metadata().rowGroups().get(1).readFooter(file).chunk(11).fileOffset()] ^=
        1;
    assertThatThrownBy(() -> file.rows(Scan.ALL))
        .hasMessageContainingAll("row group 1, column 's'", "checksum");
  }

  @Test
  void aLargeFileOfAnotherFormatIsRefusedWithoutReadingIt() {
    MemoryFile zeros = MemoryFile.of(new byte[20 << 20]);
    assertThatThrownBy(() -> zeros.rows(Scan.ALL))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("another format");
    assertThat(zeros.requests).isEqualTo(1);
  }

  @Test
  void anUnknownVersionOrTypeIsRefusedByName() {
    Wire.PostScript.Builder postscript =
        Wire.PostScript.newBuilder().setMagic("PIXELS").setPixelStride(1);
    Wire.FileTail.Builder tail = Wire.FileTail.newBuilder();
    assertThatThrownBy(() -> withTail(tail.setPostscript(postscript.setVersion(9))).metadata())
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining("format version 9");

    tail.setPostscript(postscript.setVersion(1))
        .getFooterBuilder()
        .addTypesBuilder()
        .setName("tags")
        .setKind(10);
    assertThatThrownBy(() -> withTail(tail).metadata())
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining("type kind 10 for column 'tags'");
  }

  private static MemoryFile withTail(Wire.FileTail.Builder tail) {
    byte[] bytes = tail.build().toByteArray();
    return MemoryFile.of(Arrays.copyOf(bytes, bytes.length + Long.BYTES));
  }
}
