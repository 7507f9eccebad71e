package io.pixelsdb.pixels.extras.azure;

import static io.pixelsdb.pixels.extras.azure.AzureEntity.PARTITION_KEY;
import static java.util.Collections.singletonList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Divides ranges of partition keys among tasks. Azure has no statistics, so this asks for single
 * entities to find the prefixes that keys have: first those of one character, then of two, until
 * there are enough. What it finds affects only the balance: the pieces always cover the ranges.
 */
final class RangePlanner {
  private static final int PROBES_PER_SPLIT = 8;

  private final TableService service;
  private final int maxSplits;
  private int probesLeft;

  RangePlanner(TableService service, int maxSplits) {
    this.service = service;
    this.maxSplits = maxSplits;
    this.probesLeft = 64 + PROBES_PER_SPLIT * maxSplits;
  }

  /** Returns the ranges of each task. */
  List<List<KeyRange>> divide(List<KeyRange> ranges) throws IOException {
    List<KeyRange> pieces = ranges.size() >= maxSplits ? ranges : cut(ranges);
    int count = Math.min(maxSplits, pieces.size());
    List<List<KeyRange>> tasks = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      int from = (int) (i * pieces.size() / count);
      tasks.add(KeyRanges.union(pieces.subList(from, (int) ((i + 1) * pieces.size() / count))));
    }
    return tasks;
  }

  private List<KeyRange> cut(List<KeyRange> ranges) throws IOException {
    List<KeyRange> done = new ArrayList<>();
    // The pieces that may have more than one key, by their first.
    Map<String, KeyRange> open = new TreeMap<>();
    for (KeyRange range : ranges) {
      String first = range.isOneKey() ? null : firstKey(range);
      if (first == null) {
        done.add(range);
      } else {
        open.put(first, range);
      }
    }
    for (int length = 1;
        !open.isEmpty() && probesLeft > 0 && done.size() + open.size() < maxSplits;
        length++) {
      Map<String, KeyRange> finer = new TreeMap<>();
      for (Map.Entry<String, KeyRange> piece : open.entrySet()) {
        cutAtPrefixes(piece.getKey(), piece.getValue(), length, finer, done);
      }
      open = finer;
    }
    done.addAll(open.values());
    done.sort((left, right) -> left.start.compareTo(right.start));
    return done;
  }

  private void cutAtPrefixes(
      String firstKey, KeyRange range, int length, Map<String, KeyRange> open, List<KeyRange> done)
      throws IOException {
    String start = range.start;
    for (String key = firstKey; key != null; ) {
      boolean isAlone = key.length() < length;
      String beyond =
          isAlone ? KeyRange.after(key) : KeyRange.afterAllWith(key.substring(0, length));
      String next = beyond == null ? null : firstKey(new KeyRange(beyond, range.end));
      KeyRange piece = new KeyRange(start, next == null ? range.end : next);
      if (isAlone) {
        done.add(piece);
      } else {
        open.put(key, piece);
      }
      key = next;
      start = next == null ? start : next;
    }
  }

  /** Null if there is none, or none is found soon. */
  private @Nullable String firstKey(KeyRange range) throws IOException {
    Map<String, String> token = TableService.NO_TOKEN;
    while (!range.isEmpty() && probesLeft > 0) {
      probesLeft--;
      TableService.Page page =
          service.fetch(range.filter(PARTITION_KEY), singletonList(PARTITION_KEY), 1, token);
      if (!page.entities.isEmpty()) {
        String key = page.entities.get(0).getPartitionKey();
        // Pieces would overlap if a service ordered keys in another way.
        return key.compareTo(range.start) >= 0 && range.endsAfter(key) ? key : null;
      } else if (page.nextToken.isEmpty()) {
        break;
      }
      token = page.nextToken;
    }
    return null;
  }
}
