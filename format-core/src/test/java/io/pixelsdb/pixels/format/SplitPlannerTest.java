package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.split.FileSlice;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SplitPlannerTest {
  private static final Schema SCHEMA =
      Schema.parse(
          "id bigint, a double, b double, c double, d double, e double, f double, g double");
  private static final int ROWS = 200_000;
  private static final long MIB = 1 << 20;
  private static byte[] large;

  @BeforeAll
  static void write() throws IOException {
    large = rows(ROWS).bytes;
  }

  private static MemoryFile rows(int count) throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, count).mapToObj(i -> List.<Object>of(i, i, i, i, i, i, i, i)).toList();
    return MemoryFile.write(SCHEMA, rows, Map.of("pixels.stripe.size", "256k"));
  }

  private static List<MemoryFile> copies(int count, byte[] bytes) {
    return Stream.generate(() -> MemoryFile.of(bytes)).limit(count).toList();
  }

  private static long countRows(List<Split<MemoryFile>> splits, Scan scan) throws IOException {
    long rows = 0;
    for (FileSlice<MemoryFile> slice :
        splits.stream().flatMap(split -> split.slices().stream()).toList()) {
      try (PixelsReader reader = PixelsReader.open(slice.file())) {
        BatchReader batches = reader.batches(scan.select().inRange(slice.start(), slice.length()));
        for (Batch batch = batches.newBatch(); batches.next(batch); ) {
          rows += batch.size();
        }
      }
    }
    return rows;
  }

  @Test
  void aNarrowScanGetsFewLargeSplits() throws IOException {
    SplitPlanner planner = new SplitPlanner(4 * MIB, 1);
    List<Split<MemoryFile>> wide = planner.plan(copies(4, large), Scan.ALL);
    List<Split<MemoryFile>> narrow = planner.plan(copies(4, large), Scan.ALL.select("a"));

    assertThat(wide).hasSizeBetween(11, 12).allMatch(split -> split.scanBytes() < 4.5 * MIB);
    assertThat(narrow).hasSize(3);
    assertThat(countRows(wide, Scan.ALL)).isEqualTo(4 * ROWS);
    assertThat(countRows(narrow, Scan.ALL)).isEqualTo(4 * ROWS);
  }

  @Test
  void everyCoreGetsAnEqualPart() throws IOException {
    List<Split<MemoryFile>> splits =
        new SplitPlanner(128 * MIB, 4).plan(copies(3, large), Scan.ALL);
    assertThat(splits)
        .hasSize(4)
        .allSatisfy(split ->
            assertThat(split.scanBytes())
                .isBetween(large.length * 7L / 10, large.length * 8L / 10));
  }

  @Test
  void whatStatisticsRuleOutIsNotPlanned() throws IOException {
    SplitPlanner planner = new SplitPlanner(4 * MIB, 2);
    Scan point = Scan.ALL.where(Filter.equal("id", 123_456));
    List<Split<MemoryFile>> splits = planner.plan(copies(3, large), point);
    assertThat(splits).hasSize(1);
    assertThat(countRows(splits, point)).isEqualTo(3);
    assertThat(planner.plan(copies(3, large), Scan.ALL.where(Filter.less("id", 0)))).isEmpty();
  }

  @Test
  void smallFilesArePackedWithoutBeingOpened() throws IOException {
    List<MemoryFile> files = copies(1000, rows(10).bytes);
    List<Split<MemoryFile>> splits = new SplitPlanner(128 * MIB, 2).plan(files, Scan.ALL);
    assertThat(splits).hasSize(2);
    assertThat(files).allMatch(file -> file.requests == 0);
    assertThat(countRows(splits, Scan.ALL)).isEqualTo(10_000);
  }

  @Test
  void onlySomeOfManyLargeFilesAreOpened() throws IOException {
    List<MemoryFile> files = copies(200, large);
    List<Split<MemoryFile>> splits =
        new SplitPlanner(128 * MIB, 1).plan(files, Scan.ALL.select("a"));
    assertThat(files).filteredOn(file -> file.requests > 0).hasSize(32);
    assertThat(splits).hasSize(3);
    assertThat(countRows(splits, Scan.ALL)).isEqualTo(200L * ROWS);
  }

  @Test
  void aSplitStaysOnAHostThatStoresAllOfIt() throws IOException {
    List<MemoryFile> files = copies(6, large);
    Random random = new Random(1);
    for (MemoryFile file : files) {
      List<List<String>> blocks =
          Stream.generate(() ->
                  random.ints(0, 6).distinct().limit(2).mapToObj(host -> "host" + host).toList())
              .limit(20)
              .toList();
      file.hosts = position -> blocks.get((int) (position / (2 * MIB)));
    }
    List<Split<MemoryFile>> splits = new SplitPlanner(8 * MIB, 1).plan(files, Scan.ALL);
    assertThat(splits).hasSizeBetween(6, 12).allMatch(split -> !split.hosts().isEmpty());
    assertThat(countRows(splits, Scan.ALL)).isEqualTo(6L * ROWS);
  }

  @Test
  void anyPlanYieldsEachRowOnce() throws IOException {
    byte[] small = rows(3000).bytes;
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed * 7919L);
      int largeCount = random.nextInt(3) * random.nextInt(25);
      int smallCount = random.nextInt(20);
      int limit = random.nextInt(2 * ROWS);
      List<MemoryFile> files = new ArrayList<>(copies(largeCount, large));
      files.addAll(copies(smallCount, small));
      Collections.shuffle(files, random);
      Scan scan = Scan.ALL.select(SCHEMA.name(random.nextInt(8))).where(Filter.less("id", limit));
      List<Split<MemoryFile>> splits =
          new SplitPlanner(1L << random.nextInt(10, 28), 1 + random.nextInt(16)).plan(files, scan);
      assertThat(countRows(splits, scan))
          .as("seed %d", seed)
          .isEqualTo(
              (long) largeCount * Math.min(ROWS, limit)
                  + (long) smallCount * Math.min(3000, limit));
    }
  }

  @Test
  void aDamagedFileIsLeftForItsTaskToReport() throws IOException {
    List<Split<MemoryFile>> splits =
        new SplitPlanner(128 * MIB, 1)
            .plan(copies(1, Arrays.copyOf(large, large.length - 1)), Scan.ALL);
    assertThatThrownBy(() -> countRows(splits, Scan.ALL)).isInstanceOf(CorruptFileException.class);
  }
}
