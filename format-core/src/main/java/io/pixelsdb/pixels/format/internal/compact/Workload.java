package io.pixelsdb.pixels.format.internal.compact;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The sets of columns that queries read together. It orders a file's columns to suit them. */
public final class Workload {
  public static final Workload NONE = new Workload(Collections.emptyList());

  /**
   * Text and comments, which name no column; a quoted name; a plain name; the end of a statement.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*+'|--[^\\n]*+|/\\*[\\s\\S]*?\\*/|`(?<quoted>[^`]*+)`|(?<name>[\\p{L}\\p{N}_]++)|(?<end>[;\\n])");

  private static final Pattern SELECT = Pattern.compile("(?i)\\bselect\\s");

  /** A query of more columns reads most of a file wherever they lie. */
  private static final int MAX_USEFUL_COLUMNS = 256;

  private final List<Set<String>> queries;
  private final Map<Schema, List<Integer>> orders = new ConcurrentHashMap<>();

  private Workload(List<Set<String>> queries) {
    this.queries = queries;
  }

  /**
   * Takes SQL statements that end in semicolons, or lists of column names, each on a line or ended
   * by a semicolon. Each word of a statement that is a column's name counts as a use of it.
   */
  public static Workload parse(String text) {
    // Without any comma, semicolons separate names, as a spreadsheet may save them.
    String ends = SELECT.matcher(text).find() ? ";" : text.contains(",") ? ";\n" : "\n";
    List<Set<String>> queries = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Matcher token = TOKEN.matcher(text + "\n;"); token.find(); ) {
      String name = token.group("quoted") != null ? token.group("quoted") : token.group("name");
      if (name != null) {
        names.add(name);
      } else if (ends.contains(token.group()) && !names.isEmpty()) {
        queries.add(names);
        names = new HashSet<>();
      }
    }
    if (queries.isEmpty()) {
      throw new IllegalArgumentException("The workload has no query and no list of columns");
    }
    return new Workload(queries);
  }

  public boolean isEmpty() {
    return queries.isEmpty();
  }

  /** Whether any query names a column of the schema. */
  public boolean concerns(Schema schema) {
    return queries.stream().flatMap(Set::stream).anyMatch(name -> !schema.find(name).isEmpty());
  }

  /**
   * The positions of all the schema's columns, with those that are read together near each other.
   */
  public List<Integer> order(Schema schema) {
    return orders.computeIfAbsent(schema, this::joinByAffinity);
  }

  /** Each column starts as a chain. The strongest pairs go first, and join their chains. */
  private List<Integer> joinByAffinity(Schema schema) {
    List<List<Integer>> chainOf = new ArrayList<>();
    IntStream.range(0, schema.size())
        .forEach(column -> chainOf.add(new ArrayList<>(Collections.singleton(column))));
    for (long pair : pairsByAffinity(schema)) {
      int first = (int) (pair >>> 32);
      int second = (int) pair;
      List<Integer> left = chainOf.get(first);
      List<Integer> right = chainOf.get(second);
      if (!left.get(0).equals(right.get(0))) {
        // Each chain turns the end that is nearer to its column towards the other.
        if (2 * left.indexOf(first) < left.size() - 1) {
          Collections.reverse(left);
        }
        if (2 * right.indexOf(second) > right.size() - 1) {
          Collections.reverse(right);
        }
        left.addAll(right);
        right.forEach(column -> chainOf.set(column, left));
      }
    }
    Set<Integer> order = new LinkedHashSet<>();
    chainOf.stream().filter(chain -> !order.contains(chain.get(0))).forEachOrdered(order::addAll);
    return new ArrayList<>(order);
  }

  /** Two positions in each long. A pair counts for more in a query of few columns. */
  private List<Long> pairsByAffinity(Schema schema) {
    Map<Long, Double> affinity = new TreeMap<>();
    for (Set<String> query : queries) {
      int[] columns =
          query.stream()
              .flatMap(name -> schema.find(name).stream())
              .mapToInt(i -> i)
              .distinct()
              .sorted()
              .toArray();
      for (int i = 0; columns.length <= MAX_USEFUL_COLUMNS && i < columns.length; i++) {
        for (int j = i + 1; j < columns.length; j++) {
          affinity.merge(
              (long) columns[i] << 32 | columns[j], 1.0 / (columns.length - 1), Double::sum);
        }
      }
    }
    return affinity.entrySet().stream()
        .sorted(Map.Entry.<Long, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .collect(toList());
  }
}
