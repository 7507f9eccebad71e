package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatOptionsTest extends CommandFixture {
  @BeforeEach
  void writeTwoFilesOfDifferentAge() throws IOException {
    pixels("1.pxl", "id int, name string", List.of(1, "it's"), List.of(2, ""));
    pixels(
        "2.pxl",
        "id bigint, name string, f float, ok boolean, day date, price decimal(9,2), `a b` struct<at:struct<t:instant>>",
        List.of(
            3,
            "a,\nb",
            0.1f,
            true,
            LocalDate.of(2024, 2, 29),
            1.5,
            List.of(List.of(Instant.EPOCH))),
        Arrays.asList(4, null, Float.NaN, false, LocalDate.of(2024, 3, 1), 1.51, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ID = 1 or id > 2 and not (id >= 4)            | 1 3
          id != 2 AND id not in (1, 3000000000)         | 3 4
          id between 1.5 and '3'                        | 2 3
          name = 'it''s' or name is null                | 1 4
          name not like 'a%'                            | 1 2
          f = 0.1                                       | 3
          f = 'NaN'                                     | 4
          not ok                                        | 4
          ok = TRUE                                     | 3
          day < '2024-03-01'                            | 3
          day >= DATE '2024-03-01'                      | 4
          price>1.505                                   | 4
          `a b`.at."t" = '1970-01-01 01:00:00+01:00'    | 3
          "a b" is not null                             | 3
          """)
  void conditionsFollowSql(String condition, String ids) {
    assertThat(succeed("cat", folder, "-w", condition, "-c", "id", "-f", "csv").out())
        .isEqualTo("id\n" + ids.replace(' ', '\n') + "\n");
  }

  @Test
  void aBadConditionSaysWhere() {
    assertThat(fail("cat", folder, "-w", "id = 1 2"))
        .contains("Expected AND, OR or the end at '2'");
    assertThat(fail("cat", folder, "-w", "day = 2024-02-29")).contains("single quotes");
    assertThat(fail("cat", folder, "-w", "day = '02/03/2024'"))
        .contains("column 'day'", "2024-02-29");
    assertThat(fail("cat", folder, "-w", "id = null")).contains("IS NULL");
    assertThat(fail("cat", folder, "-w", "absent = 1")).contains("no column 'absent'");
  }

  @Test
  void theLimitSpansFiles() {
    assertThat(succeed("cat", folder, "-n", 3).out().lines()).hasSize(3);
    assertThat(succeed("cat", folder, "-n", 3, "-c", "name,OK", "-f", "csv").out())
        .isEqualTo("name,ok\nit's,\n\"\",\n\"a,\nb\",true\n");
    assertThat(succeed("cat", folder, "-w", "id > 2", "-c", "price,name", "-f", "table").out())
        .isEqualTo(
            """
            price | name
            ------+------
             1.50 | a,\\nb
             1.51 | NULL
            """);
  }
}
