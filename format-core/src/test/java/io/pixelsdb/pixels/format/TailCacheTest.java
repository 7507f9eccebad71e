package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.split.FileSlice;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import io.pixelsdb.pixels.format.split.TailCache;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class TailCacheTest {
  private static final int ROWS = 50_000;
  private static final SplitPlanner PLANNER = new SplitPlanner(64 << 10, 2);

  private static MemoryFile numbersFrom(int first, String rowGroupSize) throws IOException {
    return MemoryFile.write(
        Schema.parse("x double"),
        IntStream.range(first, first + ROWS).mapToObj(List::<Object>of).toList(),
        Map.of("pixels.stripe.size", rowGroupSize, "pixels.row.index.stride", "1000"));
  }

  private static List<List<Object>> planAndRead(MemoryFile file, Scan scan) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (Split<MemoryFile> split : PLANNER.plan(List.of(file), scan)) {
      for (FileSlice<MemoryFile> slice : split.slices()) {
        rows.addAll(file.rows(scan.inRange(slice.start(), slice.length())));
      }
    }
    return rows;
  }

  @Test
  void aSecondPlanIsTheSameAndReadsNothing() throws IOException {
    MemoryFile file = numbersFrom(0, "32k");
    List<Split<MemoryFile>> first = PLANNER.plan(List.of(file), Scan.ALL);
    file.requests = 0;
    assertThat(PLANNER.plan(List.of(file), Scan.ALL)).hasSizeGreaterThan(2).isEqualTo(first);
    assertThat(file.requests).isZero();
  }

  @Test
  void aFileThatIsReplacedUnnoticedGivesItsNewRows() throws IOException {
    for (Filter filter :
        List.of(Filter.TRUE, Filter.greater("x", 60_000), Filter.greater("x", 45_000))) {
      MemoryFile file = numbersFrom(0, "32k");
      planAndRead(file, Scan.ALL);
      file.bytes = numbersFrom(40_000, "100k").bytes;

      Scan scan = Scan.ALL.where(filter);
      assertThat(planAndRead(file, scan)).isNotEmpty().isEqualTo(file.rows(scan));
    }
  }

  @Test
  void aFileThatCanNoLongerBeReadFailsEvenWhereItsOldTailRulesOutEveryRow() throws IOException {
    MemoryFile file = numbersFrom(0, "32k");
    planAndRead(file, Scan.ALL);
    file.bytes = new byte[file.bytes.length];

    for (Filter filter : List.of(Filter.TRUE, Filter.less("x", -1))) {
      assertThatThrownBy(() -> planAndRead(file, Scan.ALL.where(filter)))
          .isInstanceOf(CorruptFileException.class);
    }
  }

  @Test
  void theFileUsedLongestAgoIsForgottenFirst() throws IOException {
    TailCache cache = new TailCache(150 << 10);
    byte[] bytes = numbersFrom(0, "32k").bytes;
    MemoryFile a = MemoryFile.of(bytes);
    MemoryFile b = MemoryFile.of(bytes);
    MemoryFile c = MemoryFile.of(bytes);
    for (MemoryFile file : List.of(a, b, a, c, a, b)) {
      assertThat(cache.ask(file, PixelsReader::rowCount, count -> true)).isEqualTo(ROWS);
    }
    assertThat(List.of(a.requests, b.requests, c.requests)).containsExactly(1, 2, 1);
  }

  @Test
  void usersPathsLengthsAndTimesDoNotShareEntries() throws Exception {
    UserGroupInformation ann = UserGroupInformation.createRemoteUser("ann");
    assertThat(version(ann, "/p=1/f", 10, 5))
        .isEqualTo(version(ann, "/p=1/f", 10, 5))
        .isNotIn(
            version(UserGroupInformation.createRemoteUser("bob"), "/p=1/f", 10, 5),
            version(ann, "/p=2/f", 10, 5),
            version(ann, "/p=1/f", 11, 5),
            version(ann, "/p=1/f", 10, 6));
  }

  private static Object version(UserGroupInformation user, String path, long length, long time)
      throws Exception {
    FileStatus status = new FileStatus(length, false, 1, 1, time, new Path("file:" + path));
    PrivilegedExceptionAction<HadoopDataFile> list =
        () -> new HadoopDataFile(status, new Configuration());
    return user.doAs(list).version();
  }
}
