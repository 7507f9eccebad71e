package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.read.ScanMetrics;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A scan fetches what it needs, in few requests, and little else. */
class ReadAmountTest {
  private static final int ROWS = 600_000;
  private static byte[] bytes;
  private final MemoryFile file = MemoryFile.of(bytes);

  @BeforeAll
  static void write() throws IOException {
    Random random = new Random(1);
    List<List<Object>> rows =
        IntStream.range(0, ROWS)
            .mapToObj(i ->
                List.<Object>of(
                    i,
                    random.nextDouble(),
                    2 * random.nextInt(1000),
                    "comment " + random.nextLong()))
            .toList();
    bytes =
        MemoryFile.write(
                Schema.parse("id bigint, x double, even int, comment string"), rows, Map.of())
            .bytes;
  }

  private ScanMetrics scan(Scan scan, long expectedRows) throws IOException {
    try (PixelsReader reader = PixelsReader.open(file)) {
      BatchReader batches = reader.batches(scan);
      long rows = 0;
      for (Batch batch = batches.newBatch(); batches.next(batch); ) {
        rows += batch.size();
      }
      assertThat(rows).isEqualTo(expectedRows);
      assertThat(batches.metrics().rowsSkipped()).isEqualTo(ROWS - rows);
      return batches.metrics();
    }
  }

  @Test
  void aFullScanTakesTwoRequestsForEachRowGroupAndHoldsOne() throws IOException {
    scan(Scan.ALL, ROWS);
    // The tail, and for each of three row groups its footer and its chunks; the tail holds the last
    // footer.
    assertThat(file.requests).isLessThanOrEqualTo(1 + 3 * 2 + 3);
    assertThat(file.largestTarget).isLessThan(bytes.length / 2);
  }

  @Test
  void aNarrowScanReadsOnlyItsColumn() throws IOException {
    scan(Scan.ALL.select("x"), ROWS);
    assertThat(file.bytesRead).isBetween(8L * ROWS, 8L * ROWS + 100_000);
  }

  @Test
  void nearbyChunksShareARequestWhereRequestsAreDear() throws IOException {
    scan(Scan.ALL.select("x", "comment"), ROWS);
    int apart = file.requests;
    file.requests = 0;
    file.mergeGapBytes = 1 << 20;
    scan(Scan.ALL.select("x", "comment"), ROWS);
    assertThat(file.requests).isEqualTo(apart - 3);
  }

  @Test
  void countingRowsReadsOnlyTheTail() throws IOException {
    scan(Scan.ALL.select().where(Filter.greaterOrEqual("id", 0)), ROWS);
    assertThat(file.requests).isEqualTo(1);
  }

  @Test
  void aFileThatStatisticsRuleOutCostsOnlyItsTail() throws IOException {
    assertThat(scan(Scan.ALL.where(Filter.greater("x", 1.5)), 0).rowGroupsSkipped()).isEqualTo(3);
    assertThat(file.requests).isEqualTo(1);
  }

  @Test
  void aPointLookupReadsOnePixel() throws IOException {
    ScanMetrics metrics = scan(Scan.ALL.where(Filter.equal("id", 300_000)), 1);
    assertThat(metrics.rowGroupsSkipped()).isEqualTo(2);
    assertThat(metrics.pixelsSkipped()).isEqualTo(25);
    assertThat(file.bytesRead).isLessThan(bytes.length / 30);
  }

  @Test
  void aLimitReadsOnlyTheFirstPixel() throws IOException {
    assertThat(file.rows(Scan.ALL.where(Filter.greater("id", 4)).first(3)))
        .extracting(row -> row.get(0))
        .containsExactly(5L, 6L, 7L);
    assertThat(file.bytesRead).isLessThan(bytes.length / 30);
  }

  @Test
  void otherColumnsAreNotFetchedWhenNoRowPasses() throws IOException {
    scan(Scan.ALL.where(Filter.equal("even", 501)), 0);
    assertThat(file.bytesRead).isLessThan(2L * ROWS);
  }
}
