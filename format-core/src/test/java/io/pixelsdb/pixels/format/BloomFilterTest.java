package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BloomFilterTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void filtersNeverChangeAnAnswer(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    Map<String, String> settings = RandomRows.settings(random);
    settings.put(
        "pixels.bloom.filter.columns", "b, i8, I32, i64, d9, s, v, c, bin, day, ts, absent");
    List<List<Object>> rows = RandomRows.generate(random, RandomRows.ALL_TYPES, 600);
    RandomFilter.checkOn(
        MemoryFile.write(RandomRows.ALL_TYPES, rows, settings),
        Scan.ALL,
        RandomRows.ALL_TYPES,
        rows,
        random,
        300);
  }

  @Test
  void aLookupInUnsortedValuesSkipsMostRowGroups() throws IOException {
    Random random = new Random(1);
    List<List<Object>> rows =
        random.longs(50_000).mapToObj(key -> List.<Object>of(key, "user " + key)).toList();
    MemoryFile file =
        MemoryFile.write(
            Schema.parse("n bigint, s string"),
            rows,
            Map.of("pixels.stripe.size", "32k", "pixels.bloom.filter.columns", "n,s"));
    int rowGroups = file.metadata().rowGroups().size();
    assertThat(rowGroups).isGreaterThan(40);
    for (Filter filter :
        List.of(Filter.equal("n", rows.get(777).get(0)), Filter.equal("s", rows.get(777).get(1)))) {
      try (PixelsReader reader = PixelsReader.open(file)) {
        BatchReader batches = reader.batches(Scan.ALL.where(filter));
        Batch batch = batches.newBatch();
        assertThat(batches.next(batch)).isTrue();
        assertThat(batch.row(0)).isEqualTo(rows.get(777));
        assertThat(batches.next(batch)).isFalse();
        assertThat(batches.metrics().rowGroupsSkipped()).isGreaterThanOrEqualTo(rowGroups - 4L);
      }
    }
  }

  @Test
  void aTypeWithoutFiltersIsRefused() {
    assertThatThrownBy(() ->
            MemoryFile.write(
                Schema.parse("x double"), List.of(), Map.of("pixels.bloom.filter.columns", "x")))
        .hasMessageContainingAll("pixels.bloom.filter.columns", "'x'", "double");
  }
}
