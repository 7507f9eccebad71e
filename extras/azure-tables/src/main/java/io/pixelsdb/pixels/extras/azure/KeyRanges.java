package io.pixelsdb.pixels.extras.azure;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Sets of keys, as sorted lists of ranges that do not touch. */
final class KeyRanges {
  static final List<KeyRange> ALL = Collections.singletonList(KeyRange.ALL);

  /** Azure allows 15 comparisons in a filter, and others need some. */
  private static final int MAX_RANGES_IN_FILTER = 3;

  private KeyRanges() {}

  static List<KeyRange> union(List<KeyRange> ranges) {
    List<KeyRange> sorted = new ArrayList<>(ranges);
    sorted.removeIf(KeyRange::isEmpty);
    sorted.sort(comparing(range -> range.start));
    List<KeyRange> union = new ArrayList<>();
    for (KeyRange range : sorted) {
      KeyRange last = union.isEmpty() ? null : union.get(union.size() - 1);
      if (last == null || (last.end != null && last.end.compareTo(range.start) < 0)) {
        union.add(range);
      } else if (last.end != null && range.endsAfter(last.end)) {
        union.set(union.size() - 1, new KeyRange(last.start, range.end));
      }
    }
    return union;
  }

  static List<KeyRange> intersect(List<KeyRange> left, List<KeyRange> right) {
    List<KeyRange> overlaps = new ArrayList<>();
    for (KeyRange one : left) {
      right.stream().map(one::intersect).filter(both -> !both.isEmpty()).forEach(overlaps::add);
    }
    return overlaps;
  }

  /** OData that passes at least these keys, of which there must be some. */
  static String filter(String property, List<KeyRange> ranges) {
    if (ranges.size() == 1 || ranges.size() > MAX_RANGES_IN_FILTER) {
      return new KeyRange(ranges.get(0).start, ranges.get(ranges.size() - 1).end).filter(property);
    }
    return ranges.stream()
        .map(range -> range.filter(property))
        .collect(joining(") or (", "(", ")"));
  }
}
