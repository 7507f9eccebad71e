package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files that earlier builds wrote must open for ever. Never write one anew: add another beside it.
 * Each holds {@link #row} for the numbers from 0, in pixels of 100 rows and two row groups.
 */
class ReleasedFilesTest {
  static final int ROWS = 300;
  static final Schema FLAT =
      Schema.parse(
          "b boolean, i8 tinyint, i16 smallint, i32 int, i64 bigint, f float, scaled double, d double, d9 decimal(9,2), "
              + "d38 decimal(38,10), few string, each varchar(40), c char(5), bin binary, day date, t time, ts timestamp, at instant");
  static final Schema NESTED =
      Schema.parse(
          FLAT
              + ", tags array<string>, counts map<string,array<int>>, who struct<age:int,home:struct<zip:string>>");

  static List<Object> row(int n, Schema schema) {
    Object[] values = {
      n % 3 == 0,
      (byte) n,
      (short) (n * 100),
      n / 50,
      (n % 4 - 2) * 3_000_000_000_000_000_001L,
      n / 8f,
      n / 100.0,
      Math.sqrt(n) - 3,
      BigDecimal.valueOf(n * 37L - 500, 2),
      new BigDecimal(BigInteger.valueOf(n - 100L).pow(11), 10),
      "kind " + n % 4,
      "the value of row number " + n + " é",
      "c" + n % 7,
      new byte[] {(byte) (n % 5), 0},
      LocalDate.ofEpochDay(n * 1000L - 150_000),
      LocalTime.ofSecondOfDay(n),
      LocalDateTime.of(1969, 12, 31, 23, 59).plusNanos(n * 1_000_001_000L),
      Instant.ofEpochSecond(1_700_000_000L + n),
      n / 100 == 1 ? List.of() : Arrays.asList("a", null, "tag " + n).subList(0, n % 4),
      Collections.singletonMap("k" + n % 2, n % 5 == 0 ? null : Collections.nCopies(n % 3, n)),
      Arrays.asList(n % 90, n % 2 == 0 ? null : List.of("0" + n))
    };
    return IntStream.range(0, schema.size())
        .mapToObj(column -> (n + column) % 11 == 0 ? null : values[column])
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"1, none, false", "2, none, true", "2, lz4, false", "2, zstd, true"})
  void opensWholeAndFiltered(int version, String codec, boolean isNested) throws IOException {
    Schema schema = isNested ? NESTED : FLAT;
    List<List<Object>> rows = IntStream.range(0, ROWS).mapToObj(n -> row(n, schema)).toList();
    MemoryFile file;
    try (InputStream bytes =
        getClass()
            .getResourceAsStream("/released-files/version" + version + "-" + codec + ".pxl")) {
      file = MemoryFile.of(bytes.readAllBytes());
    }

    assertThat(file.metadata().version()).isEqualTo(version);
    assertThat(file.metadata().schema()).isEqualTo(schema);
    assertThat(RandomRows.text(file.rows(Scan.ALL))).isEqualTo(RandomRows.text(rows));
    RandomFilter.checkOn(file, Scan.ALL, schema, rows, new Random(1), 100);
  }
}
