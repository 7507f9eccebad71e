package io.pixelsdb.pixels.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LikeTest {
  private static final Schema SCHEMA = Schema.parse("id int, s string");
  private static final List<String> LETTERS =
      List.of("a", "a", "b", "ab", "é", "🚀", "\n", "%", "_", "\\", "abababab");

  private static String randomText(Random random, List<String> pieces, int maxPieces) {
    return random
        .ints(random.nextInt(maxPieces + 1), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(joining());
  }

  private static Pattern asRegex(String like) {
    String regex =
        Pattern.compile("(?s)\\\\?.")
            .matcher(like)
            .replaceAll(token ->
                Matcher.quoteReplacement(
                    switch (token.group()) {
                      case "%" -> ".*";
                      case "_" -> ".";
                      default -> Pattern.quote(token.group().replaceFirst("^\\\\", ""));
                    }));
    return Pattern.compile(regex, Pattern.DOTALL);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void patternsMatchAsTheirRegularExpressionsDo(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    int length = seed % 2 == 0 ? 2 : 14;
    List<List<Object>> rows =
        IntStream.range(0, 1200)
            .mapToObj(id ->
                Arrays.<Object>asList(
                    id % 7, random.nextInt(9) == 0 ? null : randomText(random, LETTERS, length)))
            .toList();
    MemoryFile file = MemoryFile.write(SCHEMA, rows, RandomRows.settings(random));
    for (int i = 0; i < 100; i++) {
      String like =
          randomText(
              random,
              List.of("%", "%", "%", "_", "a", "b", "ab", "é", "🚀", "\\%", "\\_", "\\\\"),
              5);
      Pattern regex = asRegex(like);
      boolean negated = random.nextBoolean();
      int below = 1 + random.nextInt(12);
      Filter filter =
          Filter.less("id", below)
              .and(negated ? Filter.not(Filter.like("s", like)) : Filter.like("s", like));
      assertThat(file.rows(Scan.ALL.where(filter)))
          .as("%s", filter)
          .isEqualTo(
              rows.stream()
                  .filter(row ->
                      (int) row.get(0) < below
                          && row.get(1) != null
                          && regex.matcher((String) row.get(1)).matches() != negated)
                  .toList());
    }
  }

  @Test
  void partsAndSuffixesAreTakenLiterally() throws IOException {
    MemoryFile file =
        MemoryFile.write(SCHEMA, List.of(List.of(1, "50% a_b\\"), List.of(2, "500 axb")), Map.of());
    for (Filter filter :
        List.of(
            Filter.contains("s", "0%"), Filter.contains("s", "a_b"), Filter.endsWith("s", "b\\"))) {
      assertThat(file.rows(Scan.ALL.select("id").where(filter))).containsExactly(List.of(1));
    }
    assertThatThrownBy(() -> Filter.like("s", "a\\b")).hasMessageContaining("backslash");
  }
}
