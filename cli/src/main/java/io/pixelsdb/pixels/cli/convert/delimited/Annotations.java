package io.pixelsdb.pixels.cli.convert.delimited;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Knows the rows that a spreadsheet has in its table beside the data. */
final class Annotations {
  private static final Pattern UNIT = Pattern.compile("(?![-+.$€£]?\\d).{1,24}");
  private static final Pattern NO_UNIT = Pattern.compile("-|\\(.*\\)|\\[.*]");
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?iu)(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|somme|suma|gesamt(summe)?"
              + "|average|mean|итого|合計|合计|总计)( ?\\(.*\\))? ?:?");

  private Annotations() {}

  /** Whether the row below the sample's header has no values, but words above typed columns. */
  static boolean hasUnits(Sample sample) {
    Row row = sample.rows().get(1);
    int units = 0;
    boolean hasOtherText = false;
    for (int i = 0; i < row.width(); i++) {
      String field = row.field(i).strip();
      if (row.isTyped(i)) {
        return false;
      } else if (row.isFilled(i) && !row.isPlaceholder(i)) {
        if (UNIT.matcher(field).matches() && sample.isTypedBelow(1, i)) {
          units++;
        } else {
          hasOtherText |= !NO_UNIT.matcher(field).matches();
        }
      }
    }
    // A name beside a single odd value is more likely data.
    return units > (hasOtherText ? 1 : 0);
  }

  /** Whether it starts with a word such as "Total". */
  static boolean hasSummaryLabel(Row row) {
    return filledColumns(row)
        .limit(1)
        .anyMatch(i -> SUMMARY.matcher(row.field(i).strip()).matches());
  }

  /** Whether a row's label is no value like those above, and breaks their type or heads figures. */
  static boolean isTotals(Row labelled, List<Row> firstRows) {
    int column = filledColumns(labelled).findFirst().orElseThrow();
    List<Row> above =
        firstRows.stream()
            .filter(row -> row.line() < labelled.line() && row.isFilled(column))
            .toList();
    if (above.isEmpty()
        || above.stream().anyMatch(row -> row.field(column).equals(labelled.field(column)))) {
      return false;
    }
    return above.stream().allMatch(row -> row.isTyped(column))
        || (labelled.filledCount() > 1
            && filledColumns(labelled).skip(1).noneMatch(i -> isWord(labelled.field(i))));
  }

  private static IntStream filledColumns(Row row) {
    return IntStream.range(0, row.width()).filter(row::isFilled);
  }

  private static boolean isWord(String field) {
    return field.chars().anyMatch(Character::isLetter)
        && field.chars().noneMatch(Character::isDigit);
  }
}
