package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A few rows take their entries from a dictionary one by one, and many from all of it. */
class LargeDictionaryTest {
  @ParameterizedTest
  @CsvSource({"1, string", "2, string", "2, char(30)"})
  void anyRowsHaveTheirOwnValues(String level, String type) throws IOException {
    Random random = new Random(1);
    Schema schema = Schema.parse("id int, text " + type);
    List<List<Object>> rows =
        IntStream.range(0, 60_000)
            .mapToObj(id -> {
              int entry = id / 2 - random.nextInt(1 + id / 2) * (id % 2);
              String text = entry == 0 ? "" : "x".repeat(entry % 13) + entry;
              return Arrays.<Object>asList(id, id % 11 == 5 ? null : text);
            })
            .toList();
    MemoryFile file = MemoryFile.write(schema, rows, Map.of("pixels.encoding.level", level));
    assertThat(
            file.metadata().rowGroups().get(0).readFooter(file).chunk(1).dictionarySize().orElse(0))
        .isGreaterThan(20_000);

    for (int round = 0; round < 60; round++) {
      Set<Integer> ids = new TreeSet<>(List.of(round % 3 == 0 ? round / 3 : 59_999 - round));
      random.ints(random.nextInt(20), 0, rows.size()).forEach(ids::add);

      assertThat(file.rows(Scan.ALL.where(Filter.in("id", ids)), 1 + random.nextInt(4)))
          .isEqualTo(ids.stream().map(rows::get).toList());
    }
  }
}
