package io.pixelsdb.pixels.extras.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateTimeTextTest {
  @ParameterizedTest
  @CsvSource({
    "0001-01-01, 0001-01-01T00:00",
    "' 2024-2-9 ', 2024-02-09T00:00",
    "1969-12-31 23:59:59.5, 1969-12-31T23:59:59.500",
    "2024-02-29T01:02Z, 2024-02-29T01:02Z",
    "2024-02-29 01:02:03 UTC, 2024-02-29T01:02:03Z",
    "2024-02-29 01:02:03.000000001 -0330, 2024-02-29T01:02:03.000000001-03:30"
  })
  void parses(String text, String expected) {
    assertThat(DateTimeText.parse(text)).hasToString(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "24-02-01",
        "2023-02-29",
        "2024-01-011",
        "2024-01-01 10",
        "2024-01-01 24:00:00",
        "2024-01-01 10:00:00.",
        "2024-01-01 10:00:00.0123456789",
        "2024-01-01 10:00:00 PM"
      })
  void refuses(String text) {
    assertThat(DateTimeText.parse(text)).isNull();
  }
}
