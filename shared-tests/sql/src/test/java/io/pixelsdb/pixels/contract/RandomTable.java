package io.pixelsdb.pixels.contract;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random columns, rows and queries. Values come in runs from small pools, so that filters skip. */
final class RandomTable {
  static final int ROW_COUNT = 120;

  /** A type, with values in ascending order as a text file holds them. */
  private record Pool(String type, String literal, List<String> values) {
    Pool(String type, String literal, String values) {
      this(type, literal, List.of(values.split(",", -1)));
    }

    boolean isText() {
      return literal.equals("'%s'");
    }

    boolean isExactNumber() {
      return literal.equals("%s") && !type.equals("BOOLEAN");
    }
  }

  private static final List<Pool> POOLS =
      List.of(
          new Pool("BOOLEAN", "%s", "false,true"),
          new Pool("TINYINT", "%s", "-128,-1,0,2,3,127"),
          new Pool("SMALLINT", "%s", "-32768,0,2,3,300"),
          new Pool("INT", "%s", "-2147483647,-3,0,2,3,2147483647"),
          new Pool("BIGINT", "%s", "-1099511627776,0,2,3,9007199254740993"),
          new Pool("FLOAT", "CAST('%s' AS FLOAT)", "-1.5,0.0,0.1,2.5,NaN"),
          new Pool("DOUBLE", "CAST('%s' AS DOUBLE)", "-Infinity,-0.0,0.0,0.1,2.5,1.0E300,NaN"),
          new Pool("DECIMAL(9,2)", "%s", "-9999999.99,-0.01,0.00,2.50,2.51"),
          new Pool(
              "DECIMAL(30,4)",
              "%s",
              "-12345678901234567890.1234,0.0001,2.5000,99999999999999999999.9999"),
          new Pool("STRING", "'%s'", ",a,a b,ab,abc,b%,b_,é,～,🚀"),
          new Pool("VARCHAR(4)", "'%s'", ",a,a ,ab,abcd,é"),
          new Pool("CHAR(4)", "'%s'", "a,a b,ab,abcd,b"),
          new Pool("DATE", "DATE '%s'", "1900-01-01,1969-12-31,1970-01-01,2024-02-29"),
          new Pool(
              "TIMESTAMP",
              "TIMESTAMP '%s'",
              "1969-12-31 23:59:59.999999,1970-01-01 00:00:00,2024-02-29 12:00:00,2024-02-29 12:00:00.000001"));

  private final Random random;
  private final List<Pool> pools = new ArrayList<>(POOLS);

  RandomTable(long seed) {
    random = new Random(seed);
    Collections.shuffle(pools, random);
    pools.subList(10, pools.size()).clear();
  }

  String columns() {
    return IntStream.range(0, pools.size())
        .mapToObj(i -> "c" + i + " " + pools.get(i).type())
        .collect(joining(", ", "id INT, ", ""));
  }

  List<String> rows() {
    List<String> rows = new ArrayList<>();
    String[] values = new String[pools.size()];
    for (int id = 1; id <= ROW_COUNT; id++) {
      for (int i = 0; i < values.length; i++) {
        if (values[i] == null || random.nextInt(8) == 0) {
          values[i] = random.nextInt(5) == 0 ? "NULL" : pick(pools.get(i).values());
        }
      }
      rows.add(id + "|" + String.join("|", values));
    }
    return rows;
  }

  List<String> filters(int count) {
    return Stream.generate(() -> filter(random.nextInt(3))).distinct().limit(count).toList();
  }

  /** A query of aggregates over the table {@code $table}. */
  String aggregation(boolean isGrouped, boolean isFiltered) {
    List<String> results = new ArrayList<>(List.of("count(*)"));
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < pools.size(); i++) {
      Pool pool = pools.get(i);
      results.add("count(c" + i + ")");
      // With NaN and two zeros, an engine's answer depends on the order of the rows.
      if (!pool.literal().startsWith("CAST")) {
        keys.add("c" + i);
        results.add("min(c%d), max(c%1$d)".formatted(i));
      }
      if (pool.isExactNumber()) {
        results.add("sum(c" + i + ")");
      }
    }
    String key = pick(keys);
    return "SELECT %s%s FROM $table%s%s"
        .formatted(
            isGrouped ? key + ", " : "",
            String.join(", ", results),
            isFiltered ? " WHERE id > 20 AND (" + filter(0) + ")" : "",
            isGrouped ? " GROUP BY " + key : "");
  }

  private String filter(int depth) {
    if (depth == 0) {
      return comparison();
    }
    String junction =
        "(%s) %s (%s)".formatted(filter(depth - 1), pick(List.of("AND", "OR")), filter(depth - 1));
    return random.nextInt(3) == 0 ? "NOT (" + junction + ")" : junction;
  }

  private String comparison() {
    int index = random.nextInt(pools.size());
    Pool pool = pools.get(index);
    String column = "c" + index;
    String not = pick(List.of("", "NOT "));
    String operator = pick(List.of("=", "<>", "<", "<=", ">", ">=", "<=>"));
    if (pool.isText() && random.nextInt(3) == 0) {
      return "%s %sLIKE '%s'"
          .formatted(column, not, pick(List.of("a%", "%b", "%b%", "a_", "ab", "_", "a%c", "%")));
    }
    return switch (random.nextInt(9)) {
      case 0 -> column + " IS " + not + "NULL";
      case 1 -> "%s %sIN (%s, %s)".formatted(column, not, literal(pool), literal(pool));
      case 2 -> "%s %sIN (%s, NULL)".formatted(column, not, literal(pool));
      case 3 -> "%s %sBETWEEN %s AND %s".formatted(column, not, literal(pool), literal(pool));
      case 4 -> "%s %s %s".formatted(literal(pool), operator, column);
      case 5 -> "%s %s 2.5".formatted(pool.isExactNumber() ? column : "id", operator);
      default -> "%s(%s %s %s)".formatted(not, column, operator, literal(pool));
    };
  }

  private String literal(Pool pool) {
    return pool.literal().formatted(pick(pool.values()));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
