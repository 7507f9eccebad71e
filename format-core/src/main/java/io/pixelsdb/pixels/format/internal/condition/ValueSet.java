package io.pixelsdb.pixels.format.internal.condition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A set of non-null values, as the rising keys at which membership changes. */
final class ValueSet {
  static final ValueSet EMPTY = new ValueSet(false, Collections.emptyList());

  /** With more values than this, a Bloom filter nearly always seems to hold one. */
  private static final int MAX_POINTS = 256;

  /** Whether the values below the first edge belong to the set. */
  final boolean startsInside;

  final List<Key> edges;

  private ValueSet(boolean startsInside, List<Key> edges) {
    this.startsInside = startsInside;
    this.edges = edges;
  }

  static ValueSet atLeast(Key key) {
    return new ValueSet(false, Collections.singletonList(key));
  }

  /** The values from {@code low} up to, but without, {@code high}. */
  static ValueSet range(Key low, Key high) {
    return low.compareTo(high) < 0 ? new ValueSet(false, Arrays.asList(low, high)) : EMPTY;
  }

  static ValueSet union(List<ValueSet> sets) {
    // Sweep over all edges, counting the sets that hold the current value.
    int depth = 0;
    Map<Key, Integer> changes = new TreeMap<>();
    for (ValueSet set : sets) {
      depth += set.startsInside ? 1 : 0;
      for (int i = 0; i < set.edges.size(); i++) {
        changes.merge(set.edges.get(i), set.contains(i + 1) ? 1 : -1, Integer::sum);
      }
    }
    boolean startsInside = depth > 0;
    List<Key> edges = new ArrayList<>();
    for (Map.Entry<Key, Integer> change : changes.entrySet()) {
      if ((depth > 0) != (depth + change.getValue() > 0)) {
        edges.add(change.getKey());
      }
      depth += change.getValue();
    }
    return new ValueSet(startsInside, edges);
  }

  /** The members, as Longs or byte arrays, if they are a few single values; else null. */
  @Nullable List<Object> points() {
    if (startsInside || edges.size() % 2 != 0 || edges.size() > 2 * MAX_POINTS) {
      return null;
    }
    List<Object> points = new ArrayList<>();
    for (int i = 0; i < edges.size(); i += 2) {
      Object point = edges.get(i).asPointBefore(edges.get(i + 1));
      if (point == null) {
        return null;
      }
      points.add(point);
    }
    return points;
  }

  boolean isRuledOutBy(Predicate<Object> mayContain) {
    List<Object> points = points();
    return points != null && points.stream().noneMatch(mayContain);
  }

  ValueSet complement() {
    return new ValueSet(!startsInside, edges);
  }

  /** Judges the values between two bounds of {@link Statistics}. */
  Verdict verdict(@Nullable Object minimum, @Nullable Object maximum) {
    int lowest = minimum == null ? 0 : edgesUpTo(Key.ofStored(minimum));
    int highest = maximum == null ? edges.size() : edgesUpTo(Key.ofStored(maximum));
    if (lowest != highest) {
      return Verdict.SOME;
    }
    return contains(lowest) ? Verdict.ALL : Verdict.NONE;
  }

  /** Whether a value that has this many edges at or below it belongs to the set. */
  boolean contains(int edgesUpToValue) {
    return startsInside == (edgesUpToValue % 2 == 0);
  }

  private int edgesUpTo(Key key) {
    int found = Collections.binarySearch(edges, key);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
