package io.pixelsdb.pixels.extras.functions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaselessPatternTest {
  @ParameterizedTest
  @CsvSource({
    "ÉCOLE, é%E, true",
    "🚀, _, true",
    "ΟΔΟΣ, οδος, true",
    "50%, 50\\%, true",
    "500, 50\\%, false",
    "a\\b, a\\\\_, true",
    "a\\b, a\\B, true",
    "abc, a.c, false"
  })
  void matches(String text, String pattern, boolean expected) {
    assertThat(new CaselessPattern(pattern).matches(text)).isEqualTo(expected);
  }

  @Test
  void agreesWithARegularExpression() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String text = text("aAb\n", random);
      String pattern = text("aB%_", random);
      String regex = "(?is)" + pattern.replace("%", ".*").replace("_", ".");

      assertThat(new CaselessPattern(pattern).matches(text))
          .as("'%s' like '%s'", text, pattern)
          .isEqualTo(Pattern.matches(regex, text));
    }
  }

  private static String text(String alphabet, Random random) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(7), 0, alphabet.length())
        .forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }
}
