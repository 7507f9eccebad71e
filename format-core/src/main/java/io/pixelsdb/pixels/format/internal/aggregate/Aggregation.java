package io.pixelsdb.pixels.format.internal.aggregate;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What to compute from the rows of a scan. */
@AutoValue
public abstract class Aggregation implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final int MAX_GROUP_COLUMNS = 4;

  Aggregation() {}

  /** The group columns must be stored as longs or bytes. */
  public static Aggregation of(List<String> groupColumns, List<Aggregate> aggregates) {
    if (groupColumns.size() > MAX_GROUP_COLUMNS) {
      throw new IllegalArgumentException(
          "Cannot group by more than " + MAX_GROUP_COLUMNS + " columns: " + groupColumns);
    }
    return new AutoValue_Aggregation(
        Collections.unmodifiableList(new ArrayList<>(groupColumns)),
        Collections.unmodifiableList(new ArrayList<>(aggregates)));
  }

  public abstract List<String> groupColumns();

  public abstract List<Aggregate> aggregates();

  /** The columns that it reads, each once. */
  public final List<String> columns() {
    return Stream.concat(
            groupColumns().stream(),
            aggregates().stream().flatMap(aggregate -> aggregate.term().columns()))
        .distinct()
        .collect(toList());
  }
}
