package io.pixelsdb.pixels.cli.convert;

import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.text.TypeGuess;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of {@code --schema}, matched by name with those of a text. */
public final class GivenTypes {
  private final Map<Integer, Column> byPosition = new HashMap<>();

  /** Fails if the text lacks one. */
  public GivenTypes(Schema given, List<String> names) {
    Schema found = Schema.of(names.stream().map(name -> Column.of(name, Type.STRING)).toList());
    for (Column column : given.columns()) {
      if (found.find(column.name()).isEmpty()) {
        throw new IllegalArgumentException(
            "--schema has the column '" + column.name() + "', but the input has " + names);
      }
      byPosition.put(found.indexOf(column.name()), column);
    }
  }

  public Optional<Column> find(int position) {
    return Optional.ofNullable(byPosition.get(position));
  }

  /** Says why a column that began with numbers or the like is text. */
  public static void explain(String column, TypeGuess guess, PrintWriter err) {
    guess
        .whyText()
        .ifPresent(value ->
            err.println(
                "Column " + Printable.quote(column) + " stays text because of " + value + "."));
  }
}
