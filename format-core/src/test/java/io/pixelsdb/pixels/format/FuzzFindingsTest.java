package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.verify.Verification;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FuzzFindingsTest {
  private static ForgedFile file(String schema, Map<String, String> settings, Object value)
      throws IOException {
    List<List<Object>> rows = Collections.nCopies(100, List.of(value));
    return new ForgedFile(MemoryFile.write(Schema.parse(schema), rows, settings).bytes);
  }

  private static MemoryFile retyped(ForgedFile file, Type type) {
    return file.assemble(
        tail -> tail.getFooterBuilder().setTypes(0, WireTypes.toWire(Column.of("v", type))));
  }

  @Test
  void aBloomFilterOnATypeWithoutHashesIsDamage() throws IOException {
    Map<String, String> settings =
        Map.of("pixels.bloom.filter.columns", "v", "pixels.encoding.level", "0");
    MemoryFile forged = retyped(file("v bigint", settings, 1L), Type.DOUBLE);

    assertThatThrownBy(() -> Verification.of(forged, done -> {}))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll("memory.pxl", "column 'v'", "no Bloom filter");
  }

  @Test
  void aDateOfMoreThan32BitsIsReadAsTheEnginesReadIt() throws IOException {
    MemoryFile forged = retyped(file("v bigint", Map.of(), (1L << 50) + 1), Type.DATE);

    assertThat(forged.rows(Scan.ALL)).hasSize(100).containsOnly(List.of(LocalDate.of(1970, 1, 2)));
  }

  @Test
  void aHugeCharIsReadButNotPadded() throws IOException {
    MemoryFile forged = retyped(file("v char(3)", Map.of(), "a"), Type.character(1 << 30));

    assertThat(forged.rows(Scan.ALL)).hasSize(100).containsOnly(List.of("a"));
    assertThatThrownBy(() -> forged.rows(Scan.ALL.withPaddedChar()))
        .hasMessageContainingAll("memory.pxl", "column 'v'", "too long to be padded");
  }

  @Test
  void aNegativeSizeOfAColumnChangesNoAnswer() throws IOException {
    MemoryFile forged =
        file("v int", Map.of(), 7)
            .assemble(tail -> tail.getFooterBuilder().setColumnBytes(0, -1L << 20));
    forged.isRemote = true;

    assertThat(forged.rows(Scan.ALL)).hasSize(100).containsOnly(List.of(7));
  }
}
